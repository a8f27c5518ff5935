// The file formats. Each is written from start to end, a band of rows at a time.
#pragma once

#include "job.hpp"

#include <fstream>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tools {

class writer {
public:
    virtual ~writer() = default;

    /// The next whole rows, with x fastest and the channels of a sample together.
    virtual void write(std::span<const float> rows) = 0;
    virtual void finish() {}
};

/// The values that an integer format maps to 0 and to its largest number.
struct value_range {
    double low;
    double high;
};

struct format {
    std::string extension;
    int dimensions;
    std::vector<map> maps; ///< What it can hold. The first is the default.
    std::unique_ptr<writer> (*open)(const job&, value_range, std::ofstream&);
};

const std::vector<format>& formats();

} // namespace tools
