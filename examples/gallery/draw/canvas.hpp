// The drawing that the examples share. Positions are in pixels from the top left corner.
#pragma once

#include <glm/glm.hpp>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <vector>

namespace gallery {

/// Red, green and blue in linear light.
using colour = glm::vec3;

/// The colour that a screen shows for 0xRRGGBB, taking its gamma as 2.
inline colour rgb(unsigned code) {
    const colour shown = colour(code >> 16U, (code >> 8U) & 255U, code & 255U) / 255.0f;
    return shown * shown;
}

/// The 0xRRGGBB colours, spread evenly from t = 0 to t = 1 and blended.
colour ramp(std::initializer_list<unsigned> codes, float t);

/// The next of a fixed series of random numbers in [0, 1).
float chance();

/// A random point in the disc of radius 1, evenly spread.
glm::vec2 chance_in_disc();

/// Prints the message, and ends the program with status 1.
[[noreturn]] void fail(const std::string& message);

class canvas {
public:
    explicit canvas(glm::ivec2 size, colour background = colour(0));

    glm::ivec2 size() const { return size_; }
    bool contains(glm::ivec2 p) const { return p.x >= 0 && p.y >= 0 && p.x < size_.x && p.y < size_.y; }

    /// Pixels count from the top left with x fastest, like the samples of an `eddy::grid`.
    std::size_t index(glm::ivec2 p) const {
        return static_cast<std::size_t>(p.y) * std::size_t(size_.x) + std::size_t(p.x);
    }
    colour& operator[](glm::ivec2 p) { return pixels_[index(p)]; }
    const colour& operator[](glm::ivec2 p) const { return pixels_[index(p)]; }

    /// Sets each pixel p to `colour_at(p)`.
    template <class F>
    void paint(const F& colour_at) {
        for (int y = 0; y < size_.y; ++y)
            for (int x = 0; x < size_.x; ++x) (*this)[{x, y}] = colour_at(glm::ivec2(x, y));
    }

    /// Adds light to the four pixels around p.
    void glow(glm::vec2 p, colour light);
    /// A smooth line with round ends. From a point to itself, it is a disc.
    void line(glm::vec2 from, glm::vec2 to, colour ink, float width = 1, float opacity = 1);
    void rectangle(glm::ivec2 corner, glm::ivec2 extent, colour ink);
    void text(glm::ivec2 corner, std::string words, colour ink);
    void paste(glm::ivec2 corner, const canvas& other);

    /// Half as wide and high, which smooths edges.
    canvas halved() const;
    /// Softened by about a pixel.
    canvas blurred() const;

    /// Writes `name.png` in the current directory and says so, or fails.
    void save(const std::string& name) const;
    /// Writes `name-007.png` for frame 7. After the last of `frames`, it says what it wrote.
    void save(const std::string& name, int frame, int frames) const;

private:
    void write_png(const std::string& name) const;

    glm::ivec2 size_;
    std::vector<colour> pixels_;
};

} // namespace gallery
