#include "formats.hpp"

#include "../common/text.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace tools {
namespace {

/// The lowest `size` bytes of `number(value)`, for each value.
template <class Values, class Number>
std::string packed(const Values& values, unsigned size, std::endian order, const Number& number) {
    std::string bytes(values.size() * size, '\0');
    char* next = bytes.data();
    for (const auto value : values) {
        const auto word = static_cast<std::uint32_t>(number(value));
        for (unsigned i = 0; i < size; ++i)
            *next++ = static_cast<char>(word >> 8 * (order == std::endian::little ? i : size - 1 - i));
    }
    return bytes;
}

std::string quantised(std::span<const float> values, value_range range, int bits, std::endian order) {
    const double top = (1 << bits) - 1;
    return packed(values, static_cast<unsigned>(bits / 8), order, [=](float value) {
        return std::rint(std::clamp((value - range.low) / (range.high - range.low), 0.0, 1.0) * top);
    });
}

class r16_writer : public writer {
public:
    r16_writer(const job& /*j*/, value_range range, std::ofstream& out) : range_(range), out_(out) {}

    void write(std::span<const float> rows) override { out_ << quantised(rows, range_, 16, std::endian::little); }

private:
    value_range range_;
    std::ofstream& out_;
};

/// It has no gamma chunk, because its numbers are data.
class png_writer : public writer {
public:
    png_writer(const job& j, value_range range, std::ofstream& out) : range_(range), bits_(j.bits) {
        if (file_.info == nullptr) throw std::bad_alloc();
        const auto put = [](png_structp png, png_bytep bytes, std::size_t count) {
            static_cast<std::ofstream*>(png_get_io_ptr(png))
                ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
        };
        png_set_write_fn(file_.png, &out, put, [](png_structp) {});
        png_set_IHDR(file_.png, file_.info, static_cast<png_uint_32>(j.size[0]), static_cast<png_uint_32>(j.size[1]),
                     j.bits, j.channels() == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_write_info(file_.png, file_.info);
    }

    void write(std::span<const float> rows) override {
        const std::string bytes = quantised(rows, range_, bits_, std::endian::big);
        for (std::size_t at = 0; at < bytes.size(); at += png_get_rowbytes(file_.png, file_.info))
            png_write_row(file_.png, reinterpret_cast<png_const_bytep>(&bytes[at]));
    }

    void finish() override { png_write_end(file_.png, nullptr); }

private:
    struct handles {
        png_structp png = png_create_write_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp, png_const_charp message) { throw std::runtime_error(message); }, nullptr);
        png_infop info = png_create_info_struct(png);
        ~handles() { png_destroy_write_struct(&png, &info); }
    } file_;
    value_range range_;
    int bits_;
};

/// OpenEXR completes the file when this is destroyed.
class exr_writer : public writer {
public:
    exr_writer(const job& j, value_range /*range*/, std::ofstream& out)
        : names_(j.channels() == 1 ? std::vector{"Y"} : std::vector{"R", "G", "B"}), width_(j.size[0]),
          stream_(out, j.path.c_str()), file_(stream_, header(j)) {}

    void write(std::span<const float> rows) override {
        const auto height = std::ssize(rows) / std::ssize(names_) / width_;
        Imf::FrameBuffer frame;
        for (std::size_t c = 0; c < names_.size(); ++c)
            frame.insert(names_[c], Imf::Slice::Make(Imf::FLOAT, &rows[c], {0, file_.currentScanLine()}, width_, height,
                                                     names_.size() * sizeof(float)));
        file_.setFrameBuffer(frame);
        file_.writePixels(static_cast<int>(height));
    }

private:
    Imf::Header header(const job& j) const {
        Imf::Header h(static_cast<int>(j.size[0]), static_cast<int>(j.size[1]));
        for (const char* name : names_) h.channels().insert(name, Imf::Channel(Imf::FLOAT));
        return h;
    }

    std::vector<const char*> names_;
    std::int64_t width_;
    Imf::StdOFStream stream_;
    Imf::OutputFile file_;
};

/// Some readers want three numbers a line, and some take a final newline for excess data.
class fga_writer : public writer {
public:
    fga_writer(const job& j, value_range /*range*/, std::ofstream& out) : out_(out) {
        for (const std::int64_t count : j.size) out_ << count << ',';
        // Each sample is the centre of its voxel.
        std::array<float, 6> corners{};
        for (std::size_t a = 0; a < 3; ++a) {
            corners[a] = static_cast<float>((static_cast<double>(j.first[a]) - 0.5) * j.step);
            corners[3 + a] = static_cast<float>((static_cast<double>(j.first[a] + j.size[a]) - 0.5) * j.step);
        }
        fga_writer::write(corners);
    }

    void write(std::span<const float> rows) override {
        for (std::size_t i = 0; i < rows.size(); ++i) out_ << (i % 3 == 0 ? "\n" : "") << written(rows[i]) << ',';
    }

private:
    std::ofstream& out_;
};

class vf_writer : public writer {
public:
    vf_writer(const job& j, value_range /*range*/, std::ofstream& out) : out_(out) {
        out_ << (j.channels() == 1 ? "VF_F" : "VF_V")
             << packed(j.size, 2, std::endian::little, [](std::int64_t count) { return count; });
    }

    void write(std::span<const float> rows) override {
        out_ << packed(rows, 4, std::endian::little, [](float x) { return std::bit_cast<std::uint32_t>(x); });
    }

private:
    std::ofstream& out_;
};

template <class Writer>
std::unique_ptr<writer> open(const job& j, value_range range, std::ofstream& out) {
    return std::make_unique<Writer>(j, range, out);
}

} // namespace

const std::vector<format>& formats() {
    static const std::vector<format> all = {
        {".png", 2, {map::height, map::normal}, open<png_writer>},
        {".r16", 2, {map::height}, open<r16_writer>},
        {".exr", 2, {map::height, map::normal, map::curl}, open<exr_writer>},
        {".fga", 3, {map::curl}, open<fga_writer>},
        {".vf", 3, {map::curl, map::height}, open<vf_writer>},
    };
    return all;
}

} // namespace tools
