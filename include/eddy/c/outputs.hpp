// What a field of the C API stands for in one version of its graph.
#pragma once

#include "../graph/graph.hpp"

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

/// The expression of an output that exists.
/// Valid outputs, for a field that is derived from them and shares their live numbers. A tape takes those of a
/// graph's finished output to be constants.
EDDY_RARE inline graphs::view live_view(const graph& g, const selection& asked) {
    graphs::view all{{}, g.seed(), g.held()};
    for (const std::string_view name : asked.each_name()) {
        const graphs::value v = g.held()->doc().nodes->as_stored(
            graphs::builder::value_of(*g.held(), graphs::root_of(g, name), asked.dimensions), asked.dimensions);
        all.pieces.push_back({v.field.stored, 0, v.components()});
    }
    return all;
}

/// Sets the shapes of derived fields apart from those of outputs, whose programs lie in the same cache.
inline constexpr u64 gradient_shape = u64{1} << 32, keep_out_shape = u64{2} << 32;

/// A stored field whose values are the outputs' values and slopes.
EDDY_RARE inline std::shared_ptr<const tape::stored> with_slopes(graphs::view outputs, const tape::live_output& live) {
    tape::stored_type type = outputs.type();
    type.components *= type.dimensions + 1;
    type.record = {type.record[1], nullptr};
    type.output = live;
    type.output.shape = hashed(live.shape, gradient_shape);
    return tape::store(std::make_shared<const graphs::view>(std::move(outputs)), type);
}

EDDY_RARE inline graphs::output output_of(const graph& g, const selection& asked) {
    graphs::output made = g.output_of(asked.each_name(), asked.dimensions);
    if (made.field.stored == nullptr) refuse_problem(made.problem);
    if (asked.with_gradient) {
        made.numbers *= asked.dimensions + 1;
        demand(made.numbers <= tape::most_results, "the numbers of one pass, with their gradients, must be at most 20",
               made.numbers);
        made.field = {with_slopes(live_view(g, asked), tape::type_of(*made.field.stored).output), nullptr, {}};
    }
    return made;
}

} // namespace eddy::detail::c
