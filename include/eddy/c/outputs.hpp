// What a field of the C API stands for in one version of its graph.
#pragma once

#include "../graph/graph.hpp"
#include "../graph/version.hpp"
#include "../graph/views.hpp"

namespace eddy::detail::graphs {

/// The expression of a definition that the graph has.
EDDY_API inline int root_of(const graph& g, std::string_view name) {
    const document& doc = g.held()->doc();
    return at(doc.definitions, doc.by_name.find(name)->second).root;
}

} // namespace eddy::detail::graphs

namespace eddy::detail::c {

[[noreturn]] EDDY_APART inline void refuse_problem(const graph_problem& problem) {
    refuse("eddy: " + problem.message());
}

/// What is asked of a graph.
struct selection {
    std::string names; ///< With commas between them.
    int dimensions;
    bool with_gradient;

    EDDY_RARE std::vector<std::string_view> each_name() const {
        std::vector<std::string_view> all;
        for (std::size_t start = 0; start <= names.size();) {
            std::string_view name = std::string_view(names).substr(start, names.find(',', start) - start);
            start += name.size() + 1;
            while (name.starts_with(' ')) name.remove_prefix(1);
            while (name.ends_with(' ')) name.remove_suffix(1);
            all.push_back(name);
        }
        return all;
    }
};

/// Valid outputs, for a field that is derived from them and shares their live numbers. A tape takes those of a
/// graph's finished output to be constants.
EDDY_RARE inline std::unique_ptr<graphs::view> live_view(const graphs::output& made, int width) {
    const auto& finished = static_cast<const graphs::view&>(*made.field);
    auto all = std::make_unique<graphs::view>(finished.pieces, width);
    all->seed = finished.seed;
    all->owner = finished.owner;
    return all;
}

/// Sets the shapes of derived fields apart from those of outputs, whose programs lie in the same cache.
inline constexpr u64 gradient_shape = u64{1} << 32, keep_out_shape = u64{2} << 32;

EDDY_RARE inline graphs::output output_of(const graph& g, const selection& asked) {
    graphs::output made = g.output_of(asked.each_name(), asked.dimensions);
    if (made.field == nullptr) refuse_problem(made.problem);
    if (asked.with_gradient) {
        made.numbers *= asked.dimensions + 1;
        demand(made.numbers <= tape::most_results, "the numbers of one pass, with their gradients, must be at most 20",
               made.numbers);
        std::unique_ptr<graphs::view> sloped = live_view(made, made.numbers);
        sloped->gives_slopes = true;
        sloped->live = made.field->live;
        sloped->live.structure = hashed(made.structure, gradient_shape);
        made.field = adopted(sloped.release());
    }
    return made;
}

} // namespace eddy::detail::c
