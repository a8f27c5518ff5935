// An output of a graph as a shader function, whose further arguments are the graph's parameters.
#pragma once

#include "printers.hpp"
#include "rewrite.hpp"

#include <unordered_map>

namespace eddy::detail::graphs {

enum class parameter_role { unused, argument, fixed };

/// What a parameter is to an output. It can be an argument if a small change, up or down, leaves the recording as it
/// is.
EDDY_RARE inline parameter_role role_of_parameter(const version& v, int which, int root, int dimensions) {
    const built& before = builder::value_of(v, root, dimensions);
    for (const double way : {1, -1}) {
        const std::shared_ptr<version> changed = v.apart_from(which);
        value& own = at(changed->parameters, which);
        for (literal& x : own.numbers.at) x = x.wide + way * (abs(repeatable(x.wide)) * 0x1p-12 + 0x1p-40).lanes;
        const built& after = builder::value_of(*changed, root, dimensions);
        if (&after == &before) return parameter_role::unused;
        if (after.failed == nullptr && after.structure == before.structure && !before.foreign)
            return parameter_role::argument;
    }
    return parameter_role::fixed;
}

/// Records how each live number of a version follows from the shader's arguments. `first_of` says where among those
/// each parameter starts.
EDDY_RARE inline void record_live_numbers(const version& v, const handle* arguments, const std::vector<int>& first_of,
                                          std::unordered_map<u32, handle>& by_tag) {
    for (int i = 0; i < count_of(v.live); ++i) {
        const built* b = at(v.live, i).get();
        for (int k = 0; b != nullptr && k < count_of(b->steps); ++k) {
            const live_step& step = at(b->steps, k);
            array<handle, most_operands> operands{};
            for (int j = 0; j < most_operands; ++j) {
                const literal& x = step.operands[j];
                operands[j] = x.tag != 0 ? by_tag[x.tag] : shader::traced(x.wide).lanes.id;
            }
            by_tag[step.result.tag] = step.record != nullptr
                                          ? step.record(operands.at)
                                          : arguments[at(first_of, v.doc()[at(v.doc().in_slot[1], i / 4)].target) + k];
        }
    }
}

// NOLINTNEXTLINE(misc-definitions-in-headers): it is inline, or only one file includes it.
EDDY_GRAPH_DEFINITION std::string shader_of(const graph& g, std::string_view name, int dimensions,
                                            const shader::language& speaks, std::string_view function) {
    const int root = root_of_valid(g, name, dimensions);
    const version& given = *g.held();
    const document& doc = given.doc();

    version last(given.family, given.parameters, given.seed);
    shader::request asked{std::string(function.empty() ? name : function), dimensions};
    std::vector<int> first_of;
    int components = 0;
    for (int i = 0; i < count_of(given.parameters); ++i) {
        const parameter_role use = role_of_parameter(given, i, root, dimensions);
        const std::string& called = at(doc.definitions, at(doc.parameters, i).definition).name;
        const value& own = at(given.parameters, i);
        first_of.push_back(components);
        last.fixed.push_back(use == parameter_role::argument ? 0 : 1);
        if (use == parameter_role::fixed)
            asked.notes.push_back(called + " is fixed at " + written_value(own) + ", because this code depends on it.");
        if (use != parameter_role::argument) continue;
        asked.arguments.push_back({called, own.components()});
        components += own.components();
    }
    for (const auto& [called, data] : doc.nodes->data) asked.data_names.emplace_back(data.first, called);

    const value f = doc.nodes->as_stored(builder::value_of(last, root, dimensions), dimensions);
    std::unordered_map<u32, handle> by_tag;
    const auto look_up = [&](u32 tag, handle& found) { found = by_tag[tag]; };
    const tape::callback<u32, handle&> live_values(look_up);
    return shader::generated(asked, speaks,
                             [&](const handle* point, const handle* arguments, std::vector<handle>& results) {
                                 record_live_numbers(last, arguments, first_of, by_tag);
                                 tape::recorder_now().live = components > 0;
                                 tape::recorder_now().live_values = &live_values;
                                 results.resize(static_cast<std::size_t>(f.components()));
                                 const context q = reseeding{{}, given.seed}.inside<repeatable, 1>(context{});
                                 tape::record_node(f.field, q, false, point, results.data());
                                 return shader::result_shapes{{f.components(), 1}};
                             });
}

} // namespace eddy::detail::graphs
