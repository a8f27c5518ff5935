// The fields that a graph hands out.
#pragma once

#include "builder.hpp"
#include "following.hpp"

namespace eddy::detail::graphs {

/// Some of a graph's definitions, side by side, at points of one dimension.
struct output {
    node_ptr field{}; ///< If it has nothing stored, there is a `problem`.
    int width = 0;    ///< That of a single definition.
    int numbers = 0;  ///< The components of all.
    u64 structure = 0;
    graph_problem problem{};
};

EDDY_API inline graph_problem problem_of(const document& doc, const failure& f) {
    return problem_at(doc.text, f.offset, f.cause);
}

/// The definition that has this name, or null.
EDDY_APART inline const definition* definition_named(const document& doc, std::string_view name,
                                                     graph_problem& problem) {
    if (const auto found = doc.by_name.find(name); found != doc.by_name.end())
        return &at(doc.definitions, found->second);
    suggestion nearest(name);
    for (const definition& d : doc.definitions) nearest.consider(d.name);
    problem = {0, 0, "the graph has no output " + quote(name) + nearest.text()};
    return nullptr;
}

/// These definitions as outputs, with the world's seed. They are recorded once here, so that what is refused only then
/// is found without an exception. An editor may make up a definition for an expression that has no name.
EDDY_APART inline output output_of(const std::shared_ptr<const version>& v, const definition* const* wanted, int count,
                                   int dimensions) {
    const document& doc = v->doc();
    output made{.structure = hashed(0, v->seed)};
    std::vector<piece> pieces;
    value last{};
    const definition* named = nullptr;
    bool foreign = false;
    u64 whole = made.structure;
    const auto refused = [&](const std::string& why) {
        return output{.problem = problem_at(doc.text, named->offset, quote(named->name) + why)};
    };
    for (int i = 0; i < count; ++i) {
        named = wanted[i];
        const built& b = builder::value_of(*v, named->root, dimensions);
        if (b.failed != nullptr) return {.problem = problem_of(doc, *b.failed)};
        if (b.is == value::sort::other) return refused(" is " + b.in_words());
        if (const std::string cause = refusal_of([&] { last = doc.nodes->as_stored(b, dimensions); }); !cause.empty())
            return refused(": " + cause);
        pieces.push_back({last.field, 0, last.components()});
        foreign = foreign || b.foreign;
        made.structure = hashed(made.structure, b.structure);
        whole = hashed(whole, b.whole);
        made.numbers += last.components();
        if (made.numbers > tape::most_results) return refused(" is too many: one pass gives up to 20 numbers");
    }
    if (foreign) made.structure = hashed(made.structure, whole);

    auto all = std::make_unique<view>(std::move(pieces), count == 1 ? last.width : made.numbers);
    all->seed = v->seed;
    all->owner = v;
    all->live = {v->family->programs.get(), made.structure, whole};
    all->groups = last.field->groups;
    // A reseeded obstacle has other bumps than its members have.
    if (v->seed == 0 || !last.noisy) all->obstacle = last.field->obstacle;
    made.field = foreign ? adopted(all.release()) : following_owner(std::move(all), v);
    made.width = last.width;
    const std::string cause = refusal_of([&] {
        v->family->programs->find({context{}, hashed(made.structure, -1)}, [&] {
            tape::try_recording(*made.field);
            return nullptr;
        });
    });
    return cause.empty() ? made : refused(" can't be evaluated: " + cause);
}

/// The same for up to `tape::most_results` names.
EDDY_APART inline output output_of(const std::shared_ptr<const version>& v, const std::string_view* names, int count,
                                   int dimensions) {
    array<const definition*, tape::most_results> wanted{};
    for (int i = 0; i < count; ++i) {
        graph_problem problem;
        wanted[i] = definition_named(v->doc(), names[i], problem);
        if (wanted[i] == nullptr) return {.problem = problem};
    }
    return output_of(v, wanted.at, count, dimensions);
}

/// The first thing that is wrong with the values of a graph. A definition is fine if it can be read in some dimension.
EDDY_APART inline graph_problem first_problem(const version& v) {
    for (const definition& d : v.doc().definitions) {
        const failure* worst = nullptr;
        bool fine = d.used;
        for (const int dimensions : {3, 2, 4, 1}) {
            if (fine) break;
            const failure* found = builder::value_of(v, d.root, dimensions).failed.get();
            fine = found == nullptr;
            if (!fine && (worst == nullptr || (worst->of_dimensions && !found->of_dimensions))) worst = found;
        }
        if (!fine) return problem_of(v.doc(), *worst);
    }
    return {};
}

} // namespace eddy::detail::graphs
