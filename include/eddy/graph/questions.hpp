// One output of a graph, and what can be asked about it. answers.hpp has the definitions.
#pragma once

#include "../adapt/shaping/bounds.hpp"
#include "entry.hpp"
#include "field_set.hpp"

#include <array>
#include <vector>

namespace eddy {

/// What `graph::output` gives. If it is not valid, it has no bounds, and its other answers are 0 or empty.
class graph_output {
public:
    EDDY_API graph_output() : made_{.problem = {0, 0, "this output is empty. Ask a graph for one"}} {}
    EDDY_API explicit graph_output(detail::graphs::output made) : made_(std::move(made)) {}

    EDDY_API explicit operator bool() const { return made_.field != nullptr; }
    /// If it is not valid, why.
    EDDY_API graph_problem problem() const { return made_.problem; }
    EDDY_API std::string error() const { return problem().message(); }

    /// Those of the points that it is read at.
    EDDY_API int dimensions() const { return made_.field != nullptr ? made_.field->dimensions : 0; }
    /// The number of its components, or 0 if it is a scalar field.
    EDDY_API int width() const { return made_.width; }

    /// No value lies outside these, and for a vector no component. A side without a bound is infinite.
    EDDY_GRAPH_DECLARATION interval bounds() const;
    /// The side of the cells of its coarsest noise, or 0 if it has no noise.
    EDDY_GRAPH_DECLARATION double feature_size() const;

    /// For each axis, the length after which its tiles make it repeat, or 0. This samples the field.
    EDDY_GRAPH_DECLARATION std::array<double, 4> periods() const;
    /// Whether it varies along an axis, and comes back to its values after this length, for any reason. This samples
    /// it.
    EDDY_GRAPH_DECLARATION bool repeats_after(int axis, double length) const;
    /// Whether a `tile` is in it. It has no period even so if some other part does not repeat.
    EDDY_GRAPH_DECLARATION bool has_tile() const;

    /// The names of the parameters that it depends on, in the order of `graph::parameters`.
    EDDY_GRAPH_DECLARATION std::vector<std::string> parameters() const;
    /// The names of the arrays that it reads through `sampled`, in the order in which the text first reads them.
    EDDY_GRAPH_DECLARATION std::vector<std::string> data() const;

    // The output as a field. If it is not valid or has another shape, the result is empty, and its `error()` says why.

    template <int N>
    EDDY_API any_field<N> field() const {
        return shaped<N, 0>(0);
    }
    template <int N, int M = N>
    EDDY_API any_vector_field<N, M> vector_field() const {
        return shaped<N, M>(M);
    }
    /// This takes any width.
    template <int N>
    EDDY_API field_set<N> fields() const {
        any_field<N> all = shaped<N, 0>(made_.width);
        const int numbers = all ? made_.numbers : 0;
        return {std::move(all), numbers};
    }

private:
    /// Why it is no field of these dimensions and this width, or "" if it is one.
    EDDY_GRAPH_DECLARATION std::string misfit(int axes, int components) const;

    template <int N, int Width>
    EDDY_API detail::erased_field<N, Width> shaped(int components) const {
        const detail::failed_output why{misfit(N, components)};
        return why.message.empty() ? detail::erased_field<N, Width>(made_.field) : detail::erased_field<N, Width>(why);
    }

    detail::graphs::output made_;
};

} // namespace eddy
