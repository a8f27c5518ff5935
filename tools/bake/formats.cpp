#include "formats.hpp"

#include "../common/text.hpp"
#include "batches.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace tools {
namespace {

static_assert(std::endian::native == std::endian::little, "eddy-bake writes numbers as they lie in memory");

template <class T>
std::string bytes_of(std::span<const T> numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

/// Each value on the nearest of the integer's steps, with ties to even. NaN gives 0.
template <class Word>
std::string quantised(std::span<const float> values, eddy::interval range, bool big_endian) {
    constexpr double top = std::numeric_limits<Word>::max();
    const int turn = big_endian && sizeof(Word) == 2 ? 8 : 0;
    std::string bytes(values.size() * sizeof(Word), '\0');
    in_batches(values, [&](const batch& some, std::size_t first, std::size_t count) {
        std::array<Word, batch_size> words;
        for (std::size_t i = 0; i < batch_size; ++i) {
            const double steps = (some[i] - range.low) / (range.high - range.low) * top;
            const double above = steps > 0 ? steps : 0;
            // Adding 2^52 rounds it, and leaves the whole number in the lowest bits.
            const auto word = static_cast<Word>(std::bit_cast<std::uint64_t>((above < top ? above : top) + 0x1p52));
            words[i] = static_cast<Word>(word << turn | word >> turn);
        }
        std::memcpy(&bytes[first * sizeof(Word)], words.data(), count * sizeof(Word));
    });
    return bytes;
}

/// Some readers want three numbers a line, and some take a final newline for excess data.
std::string in_lines(std::span<const float> values) {
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i)
        text.append(i % 3 == 0 ? "\n" : "").append(written(values[i])) += ',';
    return text;
}

std::string no_header(const job& /*j*/) { return ""; }

std::string fga_header(const job& j) {
    std::string sizes;
    // Each sample is the centre of its voxel.
    std::array<float, 6> corners{};
    for (std::size_t a = 0; a < 3; ++a) {
        sizes += std::to_string(j.size[a]) + ',';
        corners[a] = static_cast<float>((static_cast<double>(j.first[a]) - 0.5) * j.step[a]);
        corners[3 + a] = static_cast<float>((static_cast<double>(j.first[a] + j.size[a]) - 0.5) * j.step[a]);
    }
    return sizes + in_lines(corners);
}

std::string vf_header(const job& j) {
    const auto side = [&](std::size_t a) { return static_cast<std::uint16_t>(j.size[a]); };
    return (channels_of(j) == 1 ? "VF_F" : "VF_V") + bytes_of<std::uint16_t>(std::array{side(0), side(1), side(2)});
}

/// Direct3D's DDS_HEADER and DDS_HEADER_DXT10, for one level with no compression.
std::string dds_header(const job& j) {
    // The DXGI formats of 1, 2 and 4 channels: UNORM of 8 bits, UNORM of 16 bits, and FLOAT.
    constexpr std::uint32_t dxgi[3][3] = {{61, 49, 28}, {56, 35, 11}, {41, 16, 2}};
    const auto side = [&](std::size_t a) { return static_cast<std::uint32_t>(j.size[a]); };
    const auto if_volume = [&](std::uint32_t x) { return j.volume ? x : 0; };
    std::array<std::uint32_t, 36> words{};
    words[0] = 124;                          // The first header's size.
    words[1] = 0x100F | if_volume(0x800000); // It has caps, a height, a width, a pitch, a pixel format and a depth.
    words[2] = side(1);
    words[3] = side(0);
    words[4] = side(0) * static_cast<std::uint32_t>(channels_of(j) * j.bits / 8);
    words[5] = if_volume(side(2));
    words[6] = 1;                      // Mipmap levels.
    words[18] = 32;                    // The pixel format's size.
    words[19] = 4;                     // It is named by four letters,
    words[20] = 0x30315844;            // which are "DX10".
    words[26] = 0x1000 | if_volume(8); // It is a texture, and a complex one.
    words[27] = if_volume(0x200000);   // It is a volume.
    words[31] = dxgi[j.bits / 16][channels_of(j) / 2];
    words[32] = j.volume ? 4 : 3; // TEXTURE3D or TEXTURE2D.
    words[34] = 1;                // The array's size.
    return "DDS " + bytes_of<std::uint32_t>(words);
}

/// A header, and then the samples.
template <std::string (*Header)(const job&)>
class plain_writer : public writer {
public:
    plain_writer(const job& j, std::ofstream& out) : out_(out) { out_ << Header(j); }

    void write(const std::string& rows) override { out_ << rows; }

private:
    std::ofstream& out_;
};

/// It has no gamma chunk, because its numbers are data.
class png_writer : public writer {
public:
    png_writer(const job& j, std::ofstream& out) {
        if (file_.info == nullptr) throw std::bad_alloc();
        const auto put = [](png_structp png, png_bytep bytes, std::size_t count) {
            static_cast<std::ofstream*>(png_get_io_ptr(png))
                ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
        };
        png_set_write_fn(file_.png, &out, put, [](png_structp) {});
        const int colours = channels_of(j) == 1   ? PNG_COLOR_TYPE_GRAY
                            : channels_of(j) == 3 ? PNG_COLOR_TYPE_RGB
                                                  : PNG_COLOR_TYPE_RGBA;
        if (j.fast) {
            // Noise has few repeats for zlib to search for.
            png_set_filter(file_.png, 0, PNG_FILTER_UP);
            png_set_compression_strategy(file_.png, Z_RLE);
        }
        png_set_IHDR(file_.png, file_.info, static_cast<png_uint_32>(j.width()), static_cast<png_uint_32>(j.height()),
                     j.bits, colours, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_write_info(file_.png, file_.info);
    }

    void write(const std::string& rows) override {
        for (std::size_t at = 0; at < rows.size(); at += png_get_rowbytes(file_.png, file_.info))
            png_write_row(file_.png, reinterpret_cast<png_const_bytep>(&rows[at]));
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
};

/// OpenEXR completes the file when this is destroyed.
class exr_writer : public writer {
public:
    exr_writer(const job& j, std::ofstream& out)
        : names_(channels_of(j) == 1 ? "Y" : std::string("RGBA", static_cast<std::size_t>(channels_of(j)))),
          width_(j.width()), stream_(out, j.path.c_str()), file_(stream_, header(j), compressing_threads(j)) {}

    void write(const std::string& rows) override {
        const std::size_t pixel = names_.size() * sizeof(float);
        const auto height = static_cast<std::int64_t>(rows.size() / pixel) / width_;
        Imf::FrameBuffer frame;
        for (std::size_t c = 0; c < names_.size(); ++c)
            frame.insert(names_.substr(c, 1), Imf::Slice::Make(Imf::FLOAT, &rows[c * sizeof(float)],
                                                               {0, file_.currentScanLine()}, width_, height, pixel));
        file_.setFrameBuffer(frame);
        file_.writePixels(static_cast<int>(height));
    }

private:
    static int compressing_threads(const job& j) {
        Imf::setGlobalThreadCount(j.threads > 1 ? j.threads : 0);
        return Imf::globalThreadCount();
    }

    Imf::Header header(const job& j) const {
        Imf::Header h(static_cast<int>(j.width()), static_cast<int>(j.height()));
        for (const char name : names_) h.channels().insert(std::string(1, name), Imf::Channel(Imf::FLOAT));
        return h;
    }

    std::string names_; ///< A letter for each channel.
    std::int64_t width_;
    Imf::StdOFStream stream_;
    Imf::OutputFile file_;
};

template <class Writer>
std::unique_ptr<writer> start(const job& j, std::ofstream& out) {
    return std::make_unique<Writer>(j, out);
}

} // namespace

const std::vector<format>& formats() {
    const std::vector<map> any_map = {map::height, map::normal, map::curl};
    const auto heightmap = [](const char* extension) {
        return format{.extension = extension,
                      .axes = {2},
                      .maps = {map::height},
                      .bits = {16},
                      .channels = {1},
                      .open = start<plain_writer<no_header>>,
                      .terrain = true};
    };
    static const std::vector<format> all = {
        {.extension = ".png",
         .axes = {2, 3},
         .maps = any_map,
         .bits = {16, 8},
         .channels = {1, 3, 3, 4},
         .open = start<png_writer>,
         .numbers = number_form::big_endian,
         .image = true},
        heightmap(".r16"),
        heightmap(".raw"),
        {.extension = ".exr",
         .axes = {2, 3},
         .maps = any_map,
         .bits = {32},
         .channels = {1, 3, 3, 4},
         .open = start<exr_writer>,
         .image = true},
        {.extension = ".dds",
         .axes = {3, 2},
         .maps = any_map,
         .bits = {32, 16, 8},
         .channels = {1, 2, 4, 4},
         .open = start<plain_writer<dds_header>>},
        {.extension = ".fga",
         .axes = {3},
         .maps = {map::curl},
         .bits = {32},
         .channels = {3, 3, 3},
         .open = start<plain_writer<fga_header>>,
         .numbers = number_form::text},
        {.extension = ".vf",
         .axes = {3},
         .maps = {map::curl, map::height},
         .bits = {32},
         .channels = {1, 3, 3},
         .open = start<plain_writer<vf_header>>},
    };
    return all;
}

std::string encoded(const job& j, eddy::interval range, std::span<const float> values) {
    const bool big_endian = j.format->numbers == number_form::big_endian;
    if (j.bits == 8) return quantised<std::uint8_t>(values, range, big_endian);
    if (j.bits == 16) return quantised<std::uint16_t>(values, range, big_endian);
    return j.format->numbers == number_form::text ? in_lines(values) : bytes_of(values);
}

} // namespace tools
