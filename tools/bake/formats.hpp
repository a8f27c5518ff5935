// The file formats. Each is written from start to end, a band of rows at a time.
#pragma once

#include "job.hpp"

#include <fstream>
#include <memory>
#include <span>

namespace tools {

class writer {
public:
    virtual ~writer() = default;

    /// The next whole rows, as `encoded` gives them.
    virtual void write(const std::string& rows) = 0;
    virtual void finish() {}
};

enum class number_form { little_endian, big_endian, text };

struct format {
    std::string extension;
    std::vector<std::size_t> axes; ///< In this list and the next two, the first is the default.
    std::vector<map> maps;
    std::vector<int> bits;
    std::vector<int> channels; ///< How many it stores for 1, 2, ... components. It cannot hold more.
    std::unique_ptr<writer> (*open)(const job&, std::ofstream&);
    number_form numbers = number_form::little_endian;
    bool image = false;   ///< A volume's slices lie side by side in it.
    bool terrain = false; ///< Neighbouring files share their edges.

    bool holds(int components) const { return components <= std::ssize(channels); }
    std::string in_words() const { return " for a " + extension + " file"; }
};

const std::vector<format>& formats();

/// The numbers that the map has at a sample, and how many the file stores for them.
inline int components_of(const job& j) { return j.map == map::normal ? 3 : j.field.components(); }
inline int channels_of(const job& j) { return j.format->channels[static_cast<std::size_t>(components_of(j) - 1)]; }

/// Samples as the file has them. Integers are mapped from `range`. Any thread may call this.
std::string encoded(const job& j, eddy::interval range, std::span<const float> values);

} // namespace tools
