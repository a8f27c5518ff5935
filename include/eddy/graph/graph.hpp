// A graph: fields as text that designers change without a compiler. loader.hpp has the definitions.
#pragma once

#include "questions.hpp"

#include <initializer_list>
#include <optional>
#include <string_view>

namespace eddy {

struct graph_parameter {
    std::string name;
    std::vector<double> value;     ///< One number, or the components of a vector.
    std::optional<interval> range; ///< A hint for editors.
};

/// An immutable value that is cheap to copy, and safe to share among threads. None of its members throws or aborts.
class graph {
public:
    EDDY_GRAPH_DECLARATION graph();

    /// Whether it is valid, with the parameters that it has now.
    EDDY_API explicit operator bool() const { return problem().cause.empty(); }

    /// If it is not, the line, the column and the cause. Otherwise "".
    EDDY_API std::string error() const { return problem().message(); }
    EDDY_GRAPH_DECLARATION graph_problem problem() const;

    /// The graph with another value for a parameter, or for `time`. That is a number or a vector.
    template <detail::number_or_vector V>
        requires arithmetic<detail::element_t<V>>
    [[nodiscard]] EDDY_API graph with(std::string_view name, const V& given) const {
        static_assert(detail::size_of<V> <= 4, "eddy: a parameter has 1 to 4 components");
        std::array<double, 4> numbers{};
        for (int a = 0; a < (vector<V> ? detail::size_of<V> : 1); ++a)
            numbers.data()[a] = static_cast<double>(detail::component(given, a));
        std::optional<std::uint64_t> exact;
        if constexpr (std::integral<V>) exact = eddy::seed(given);
        return with_numbers(name, numbers.data(), detail::size_of<V>, exact);
    }
    template <std::size_t N>
    [[nodiscard]] EDDY_API graph with(std::string_view name, const detail::braced<N>& given) const {
        return with(name, detail::unbraced(given));
    }

    /// The graph with another seed for the whole world. Each output is then its `reseed`.
    [[nodiscard]] EDDY_GRAPH_DECLARATION graph with_seed(const eddy::seed& world) const;

    /// An output as a scalar field of N dimensions. If it is missing, of another shape or not valid, the result is
    /// empty: it converts to false, and its `error()` says why.
    template <int N>
    EDDY_API any_field<N> field(std::string_view name) const {
        return output(name, N).template field<N>();
    }

    /// The same for a field of vectors that have M components.
    template <int N, int M = N>
    EDDY_API any_vector_field<N, M> vector_field(std::string_view name) const {
        return output(name, N).template vector_field<N, M>();
    }

    /// The same for several outputs that are evaluated in one pass.
    template <int N>
    EDDY_API field_set<N> fields(std::span<const std::string_view> names) const {
        return graph_output(output_of(names, N)).fields<N>();
    }
    template <int N>
    EDDY_API field_set<N> fields(std::initializer_list<std::string_view> names) const {
        return fields<N>(std::span(names.begin(), names.size()));
    }

    /// An output at points of 1 to 4 dimensions, to ask about.
    EDDY_GRAPH_DECLARATION graph_output output(std::string_view name, int dimensions) const;

    /// The dimensions in which an output can be read, in rising order.
    EDDY_GRAPH_DECLARATION std::vector<int> dimensions(std::string_view name) const;

    /// The names that it defines, in order and without its parameters.
    EDDY_GRAPH_DECLARATION std::vector<std::string> outputs() const;

    /// `time`, and then the parameters that it declares, in order.
    EDDY_GRAPH_DECLARATION std::vector<graph_parameter> parameters() const;

    EDDY_GRAPH_DECLARATION std::uint64_t seed() const;

    /// The text that it was parsed from, with the present parameters and seed. It parses back to the same bits.
    EDDY_GRAPH_DECLARATION std::string text() const;

    // For eddy's own use.

    EDDY_GRAPH_DECLARATION graph(std::string_view text, const std::shared_ptr<const detail::graphs::table>& nodes);
    EDDY_API const std::shared_ptr<const detail::graphs::version>& held() const { return now_; }
    EDDY_GRAPH_DECLARATION detail::graphs::output output_of(std::span<const std::string_view> names,
                                                            int dimensions) const;
    /// A `width` of 0 is one number. `exact` is that of an integer, which may have more digits than a double.
    EDDY_GRAPH_DECLARATION graph with_numbers(std::string_view name, const double* numbers, int width,
                                              std::optional<std::uint64_t> exact = {}) const;

private:
    friend class graph_outline;

    struct broken {
        graph_problem problem;
        std::string text;
        std::shared_ptr<const detail::graphs::version> parsed{}; ///< It has this if only a value was refused.
    };

    EDDY_API explicit graph(std::shared_ptr<const detail::graphs::version> v) : now_(std::move(v)) {}
    EDDY_GRAPH_DECLARATION explicit graph(broken why);

    std::shared_ptr<const detail::graphs::version> now_;
    std::shared_ptr<const broken> broken_; ///< It has one of these two.
};

/// Reads a graph. It never throws or aborts on bad text: the graph then converts to false, and has an `error()`.
template <std::same_as<detail::graphs::table> Table = detail::graphs::table>
EDDY_API graph parse(std::string_view text) {
    return {text, detail::graphs::built_in_nodes<Table>()};
}

} // namespace eddy
