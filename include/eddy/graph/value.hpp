// What an expression of a graph stands for, at points of some dimension.
#pragma once

#include "../adapt/any_field.hpp"
#include "../core/hash.hpp"

#include <optional>
#include <string>
#include <vector>

namespace eddy::detail::graphs {

using tape::at;
using tape::count_of;
using tape::handle;

inline constexpr int most_operands = 5; ///< Of a rule.

struct value {
    enum class sort : unsigned char {
        numbers, ///< A number or a vector.
        field,
        other, ///< A matrix, a knot or a method, which only some nodes take.
    };

    value::sort is = sort::other;
    int width = 0; ///< The number of components, or 0 for a scalar.
    array<literal, 4> numbers{};
    std::optional<u64> exact{}; ///< A whole number modulo 2^64, for a seed that is too large for a double.

    node_ptr field{};
    unsigned marks = 0; ///< Those of all that it is made from. An application's own node has `mark::users`.
    u64 written = 0;    ///< The `built::whole` of the expression that it stands for, if there is one.

    EDDY_API bool holds(unsigned any) const { return (marks & any) != 0; }

    EDDY_API bool is_numbers() const { return is == sort::numbers; }
    EDDY_API bool is_field() const { return is == sort::field; }
    EDDY_API int components() const { return width > 0 ? width : 1; }
    EDDY_API const literal& number(int component) const { return numbers[width > 0 ? component : 0]; }
    /// Whether a double holds every whole number of this size.
    EDDY_API bool is_small() const { return numbers[0].wide > -0x1p53 && numbers[0].wide < 0x1p53; }
    EDDY_API eddy::seed as_seed() const { return exact ? eddy::seed(*exact) : eddy::seed(numbers[0].wide); }
    EDDY_API summary describe(space domain) const { return field->describe(domain); }
    EDDY_API field_kind contents() const { return field != nullptr ? field->contents : field_kind{}; }
    EDDY_API const obstacle_facts* obstacle() const { return field != nullptr ? field->obstacle.get() : nullptr; }

    /// For messages, as in "a field of 3 components".
    EDDY_API std::string in_words() const {
        if (is == sort::other) return "neither a number nor a field";
        if (width == 0) return is_field() ? "a scalar field" : "a number";
        return (is_field() ? "a field of " : "a vector of ") + std::to_string(width) +
               (width > 1 ? " components" : " component");
    }
};

EDDY_API inline value number_value(const literal& x) { return {.is = value::sort::numbers, .numbers = {x}}; }

/// How a live number was worked out, so that a shader can do the same. See tape/live.hpp.
struct live_step {
    literal result;
    handle (*record)(const handle* operands); ///< Null for a component of a parameter.
    array<literal, most_operands> operands;
};

/// Why an expression has no value.
struct failure {
    int offset; ///< In the text.
    std::string cause;
    bool of_dimensions;     ///< Whether it might have one for points of another dimension.
    bool of_output = false; ///< Whether it refuses only the outputs that it is in, so that the graph stays valid.
};

/// A value, and all that is noted while it is built.
struct built : value {
    // These three are hashes, by which versions of a graph with different parameters are compared.
    u64 structure = 0; ///< Of all that its recording depends on, besides its live numbers.
    u64 whole = 0;     ///< Of that and those numbers too.
    u64 zooms = 0;     ///< Of the live numbers that scale the domain of something in it.

    bool foreign =
        false; ///< Whether an application's own node in it gave an obstacle, which may hold another graph's tags.

    // How deep these lie in each other. The first are evaluated while what lies around them is recorded.
    int measurements = 0;
    int fractals = 0;
    int taps = 0; ///< For `interpolate`: a point reads its source 2 to this power times.

    u32 first_tag = 0;
    std::vector<live_step> steps{}; ///< Step i has the tag `first_tag + i`.
    /// For a part whose tag is `first_tag`: see `live_output::state`.
    std::shared_ptr<const void> (*renew)(const void* from, const void* before) = nullptr;
    const void* renewed_from = nullptr;
    std::shared_ptr<const failure> failed{};
    mutable std::atomic<int> owners{1};

    EDDY_API const literal& number_with(u32 tag) const { return steps[tag - first_tag].result; }
    EDDY_API std::shared_ptr<const void> state_after(const void* before) const { return renew(renewed_from, before); }

    static constexpr int tag_bits = 12; ///< The rest of a tag tells which expression it belongs to.
};

/// What this thread is building, and for points of which dimension. Arithmetic takes no extra argument, so it finds
/// them here.
struct building {
    built& result;
    int dimensions;
    bool live;                        ///< Whether it depends on a parameter.
    int offset;                       ///< Where a complaint is about.
    std::atomic<std::int64_t>& parts; ///< See `spend`.
    bool of_dimensions = false;
    bool of_output = false;

    static inline thread_local building* current = nullptr;
};

/// Notes numbers that the recording of the value that is being built depends on.
template <arithmetic... A>
EDDY_API void depend_on(A... each) {
    building::current->result.structure = hashed(building::current->result.structure, each...);
}

/// Gives up on the value that is being built. Its factory goes on, and what it returns is dropped.
EDDY_APART inline void fail(const std::string& cause, bool of_dimensions = false) {
    if (has_complaint()) return;
    *complaint = cause;
    building::current->of_dimensions = of_dimensions;
}

/// Counts the parts that a node copies from its operands. A name lets many nodes use one long list, so the size of the
/// text does not limit those. It returns whether they are within the limit.
EDDY_APART inline bool spend(std::int64_t parts) {
    if (parts > 0 && (building::current->parts += parts) > 1 << 22)
        fail("the graph is too large: its curves, boundaries and groups of obstacles are used so often that they take "
             "more than 4,194,304 parts");
    return !has_complaint();
}

/// Notes that the value is measured or surveyed, at this many more levels.
EDDY_APART inline void note_measurement(int levels = 1) {
    if ((building::current->result.measurements += levels) > 12)
        fail("with_speed, equalize, interpolate, boundary, and lod with its fractals may lie up to 12 deep in each "
             "other");
}

} // namespace eddy::detail::graphs
