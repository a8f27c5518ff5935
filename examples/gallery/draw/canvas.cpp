#include "canvas.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>

namespace gallery {

colour ramp(std::initializer_list<unsigned> codes, float t) {
    const float place = std::clamp(t, 0.0f, 1.0f) * float(codes.size() - 1);
    const std::size_t below = std::min(std::size_t(place), codes.size() - 2);
    return glm::mix(rgb(codes.begin()[below]), rgb(codes.begin()[below + 1]), place - float(below));
}

float chance() {
    static std::mt19937 series;
    return float(series() >> 8U) * 0x1p-24f;
}

glm::vec2 chance_in_disc() {
    const float angle = glm::radians(360 * chance());
    return std::sqrt(chance()) * glm::vec2(std::cos(angle), std::sin(angle));
}

void fail(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(1);
}

canvas::canvas(glm::ivec2 size, colour background) : size_(size), pixels_(index({0, size.y}), background) {}

void canvas::glow(glm::vec2 p, colour light) {
    const glm::vec2 corner = glm::floor(p - 0.5f);
    const glm::vec2 past = p - 0.5f - corner;
    for (int y = 0; y < 2; ++y)
        for (int x = 0; x < 2; ++x)
            if (const glm::ivec2 pixel = glm::ivec2(corner) + glm::ivec2(x, y); contains(pixel))
                (*this)[pixel] += light * ((x == 1 ? past.x : 1 - past.x) * (y == 1 ? past.y : 1 - past.y));
}

void canvas::line(glm::vec2 from, glm::vec2 to, colour ink, float width, float opacity) {
    const float reach = (width + 1) / 2;
    const glm::ivec2 low = glm::max(glm::ivec2(glm::min(from, to) - reach + 0.5f), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(glm::max(from, to) + reach + 0.5f), size_);
    const glm::vec2 span = to - from;
    const glm::vec2 per_length = span / std::max(glm::dot(span, span), 1e-9f);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const glm::vec2 p = glm::vec2(x, y) + 0.5f - from;
            const float cover = reach - glm::length(p - span * std::clamp(glm::dot(p, per_length), 0.0f, 1.0f));
            if (cover > 0) (*this)[{x, y}] = glm::mix((*this)[{x, y}], ink, std::min(cover, 1.0f) * opacity);
        }
    }
}

void canvas::rectangle(glm::ivec2 corner, glm::ivec2 extent, colour ink) { paste(corner, canvas(extent, ink)); }

void canvas::text(glm::ivec2 corner, std::string words, colour ink) {
    struct vertex {
        float x, y, z;
        unsigned tint;
    };
    std::vector<vertex> quads(64 * words.size());
    const int count =
        stb_easy_font_print(0, 0, words.data(), nullptr, quads.data(), int(quads.size() * sizeof(vertex)));
    for (std::size_t i = 0; i < 4 * std::size_t(count); i += 4) {
        const glm::ivec2 low(quads[i].x, quads[i].y);
        rectangle(corner + 2 * low, 2 * (glm::ivec2(quads[i + 2].x, quads[i + 2].y) - low), ink);
    }
}

void canvas::paste(glm::ivec2 corner, const canvas& other) {
    for (int y = 0; y < other.size_.y; ++y)
        for (int x = 0; x < other.size_.x; ++x)
            if (const glm::ivec2 p = corner + glm::ivec2(x, y); contains(p)) (*this)[p] = other[{x, y}];
}

canvas canvas::halved() const {
    canvas half(size_ / 2);
    half.paint([&](glm::ivec2 p) {
        const colour* top = &(*this)[2 * p];
        return (top[0] + top[1] + top[size_.x] + top[size_.x + 1]) / 4.0f;
    });
    return half;
}

canvas canvas::blurred() const {
    canvas soft = *this;
    for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
        const canvas sharp = soft;
        soft.paint([&](glm::ivec2 p) {
            return (sharp[glm::max(p - step, 0)] + 2.0f * sharp[p] + sharp[glm::min(p + step, size_ - 1)]) / 4.0f;
        });
    }
    return soft;
}

void canvas::write_png(const std::string& name) const {
    std::vector<glm::u8vec3> bytes(pixels_.size());
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = glm::u8vec3(glm::sqrt(glm::clamp(pixels_[i], 0.0f, 1.0f)) * 255.0f + 0.5f);

    // stb's own file writer does not notice a full disk.
    std::ofstream file(name + ".png", std::ios::binary);
    const auto write = [](void* to, void* data, int count) {
        static_cast<std::ofstream*>(to)->write(static_cast<const char*>(data), count);
    };
    // Trying every filter and more matches takes twice as long, for a few percent.
    stbi_write_force_png_filter = 1;
    stbi_write_png_compression_level = 5;
    const bool encoded = stbi_write_png_to_func(write, &file, size_.x, size_.y, 3, bytes.data(), 0) != 0;
    if (!encoded || !file.flush()) fail("cannot write " + name + ".png in the current directory");
}

void canvas::save(const std::string& name) const {
    write_png(name);
    std::printf("wrote %s.png\n", name.c_str());
}

void canvas::save(const std::string& name, int frame, int frames) const {
    const std::string numbered = name + "-" + std::to_string(1000 + frame).substr(1);
    write_png(numbered);
    if (frame == frames - 1) std::printf("wrote %s-000.png to %s.png\n", name.c_str(), numbered.c_str());
}

} // namespace gallery
