// The fields that a graph hands out.
#pragma once

#include "builder.hpp"
#include "following.hpp"

#include <span>

namespace eddy::detail::graphs {

EDDY_API inline graph_problem problem_of(const document& doc, const failure& f) {
    return problem_at(doc.text, f.offset, f.cause);
}

EDDY_APART inline std::vector<double> numbers_of(const value& v) {
    std::vector<double> all;
    for (int a = 0; a < v.components(); ++a) all.push_back(v.numbers[a].wide);
    return all;
}

/// For messages. An expression that has no name is called "this".
EDDY_RARE inline definition definition_of(const document& doc, int root) {
    for (const definition& d : doc.definitions) {
        if (d.root == root) return d;
    }
    return {"this", doc[root].offset, root};
}

/// These expressions as outputs, with the world's seed. They are recorded once here, so that what is refused only then
/// is found without an exception.
EDDY_APART inline output output_of(const std::shared_ptr<const version>& v, std::span<const int> roots,
                                   int dimensions) {
    if (dimensions < 1 || dimensions > 4)
        return {.problem = {0, 0, "dimensions must be from 1 to 4, but is " + std::to_string(dimensions)}};
    const document& doc = v->doc();
    output made{.structure = hashed(0, v->seed), .of = v};
    std::vector<piece> pieces;
    value last{};
    bool foreign = false;
    u64 whole = made.structure;
    const auto refused = [&](const std::string& why) {
        const definition named = definition_of(doc, made.root);
        return output{.problem = problem_at(doc.text, named.offset, quote(named.name) + why)};
    };
    for (const int root : roots) {
        made.root = root;
        const built& b = builder::value_of(*v, root, dimensions);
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

    auto all = std::make_unique<view>(std::move(pieces), roots.size() == 1 ? last.width : made.numbers);
    all->seed = v->seed;
    all->owner = v;
    all->live = {v->family->programs.get(), made.structure, whole};
    all->groups = last.field->groups;
    // A reseeded obstacle has other bumps than its members have.
    if (v->seed == 0 || !last.holds(mark::noise)) all->obstacle = last.field->obstacle;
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

/// The first thing that is wrong with the values of a graph. A definition is fine if it can be read in some dimension.
EDDY_APART inline graph_problem first_problem(const version& v) {
    for (const definition& d : v.doc().definitions) {
        const failure* worst = nullptr;
        bool fine = d.used;
        for (const int dimensions : {3, 2, 4, 1}) {
            if (fine) break;
            const failure* found = builder::value_of(v, d.root, dimensions).failed.get();
            fine = found == nullptr || found->of_output;
            if (!fine && (worst == nullptr || (worst->of_dimensions && !found->of_dimensions))) worst = found;
        }
        if (!fine) return problem_of(v.doc(), *worst);
    }
    return {};
}

} // namespace eddy::detail::graphs
