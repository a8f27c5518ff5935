// Turns the cases into jobs for one target, and compares what comes back with the CPU.
#pragma once

#include "cases.hpp"

#include <fstream>

namespace gpu {

/// `source` defines `vec4 update(vec4 p, float t)`, which gives four numbers of a result from number `first` on. A
/// target runs it on each of the elements, at time `now`.
struct job {
    const shader_case* of;
    std::size_t first;
    std::string source;
    std::vector<element> elements;
};

namespace text {

using detail::shader::language;
using detail::shader::result_shape;
using detail::shader::type;

/// It gives a wild value for an index that is outside the array.
inline std::string supplier(const supplied& data, const language& speaks) {
    const int dimensions = static_cast<int>(data.size.size());
    std::string all = speaks.heading({data.name, type::real, 1}, {{"index", type::index, dimensions}}) + " {\n";
    for (std::size_t i = 0; i < data.values.size(); ++i) {
        int rest = static_cast<int>(i);
        all += "if (true";
        for (std::size_t a = 0; a < data.size.size(); rest /= data.size[a++])
            all += std::string(" && index") + (dimensions > 1 ? std::string{'.', "xyz"[a]} : "") +
                   " == " + std::to_string(rest % data.size[a]);
        all += ") { return " + speaks.spelled(type::real, std::bit_cast<std::uint32_t>(data.values[i])) + "; }\n";
    }
    return all + "return 1000.0;\n}\n";
}

/// Declares a variable for a result, and adds the expression for each of its numbers to `numbers`.
inline std::string variable(const std::string& name, const result_shape& shape, const language& speaks,
                            std::vector<std::string>& numbers) {
    const int size = shape.numbers / shape.columns;
    const auto index = [](int i, int count) { return count > 1 ? '[' + std::to_string(i) + ']' : ""; };
    for (int k = 0; k < shape.numbers; ++k)
        numbers.push_back(name + index(k / size, shape.columns) + index(k % size, size));
    return shape.numbers > 0 ? speaks.local({name, type::real, size, shape.columns}, true) + ";\n" : "";
}

inline std::string update(const shader_case& c, std::size_t first, const language& speaks) {
    std::vector<std::string> numbers;
    std::string body = variable("v", c.shapes.value, speaks, numbers);
    body += variable("g", c.shapes.gradient, speaks, numbers);
    body += "v = field(p." + std::string("xyzw", static_cast<std::size_t>(c.dimensions)) + c.arguments +
            (c.shapes.gradient.numbers > 0 ? ", " + speaks.passed_out("g") : "") + ");\n";
    numbers.erase(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(first));
    numbers.resize(4, "0.0");
    return speaks.heading({"update", type::real, 4}, {{"p", type::real, 4}, {"t", type::real, 1}}) + " {\n" + body +
           "return " + speaks.gathered(type::real, numbers) + ";\n}\n";
}

} // namespace text

inline std::vector<job> jobs_for(target t) {
    using namespace detail::shader;
    const language speaks = t == hlsl ? hlsl_language : t == wgsl ? wgsl_language : language_of(static_cast<glsl>(t));
    std::vector<job> all;
    for (const shader_case& c : cases()) {
        std::string source;
        for (const supplied& data : c.data) source += text::supplier(data, speaks);
        for (std::size_t first = 0; first < c.expected[0].size(); first += 4)
            all.push_back({&c, first, source + c.text[t] + text::update(c, first, speaks), c.points});
    }
    return all;
}

/// The results must be the CPU's bits where they can be, and otherwise its values to 1e-5 of their range.
inline void check_results(const std::vector<job>& jobs, bool can_be_exact) {
    for (const job& j : jobs) {
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        double worst = 0;
        for (std::size_t i = 0; i < point_count; ++i) {
            if (!can_be_exact && i % 8 == 1) continue; // Far out, one rounding of a coordinate shows.
            const std::vector<double>& expected = j.of->expected[i];
            for (std::size_t k = 0; k < expected.size(); ++k) {
                low = std::min(low, expected[k]);
                high = std::max(high, expected[k]);
                if (k / 4 == j.first / 4) worst = std::max(worst, gap(j.elements[i][k % 4], expected[k]));
            }
        }
        CAPTURE(j.of->name);
        CHECK(high > low);
        CHECK(worst <= (can_be_exact && j.of->exact ? 0 : 1e-5 * (high - low)));
    }
}

// Other programs take their shaders and give their results as files.

template <class T>
void write_file(const std::string& path, const T& items) {
    std::ofstream(path, std::ios::binary)
        .write(reinterpret_cast<const char*>(items.data()),
               static_cast<std::streamsize>(items.size() * sizeof items[0]));
}

template <class T>
std::vector<T> read_file(const std::string& path) {
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    REQUIRE(file.good());
    std::vector<T> items(static_cast<std::size_t>(file.tellg()) / sizeof(T));
    file.seekg(0).read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(items.size() * sizeof(T)));
    return items;
}

} // namespace gpu
