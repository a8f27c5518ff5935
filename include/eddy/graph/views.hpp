// Components of nodes side by side, under a world's seed.
#pragma once

#include "../adapt/domain/reseed.hpp"
#include "value.hpp"

#include <algorithm>

namespace eddy::detail::graphs {

/// Some components of a node.
struct piece {
    node_ptr field;
    int first;
    int count;
};

struct EDDY_API view final : node {
    std::vector<piece> pieces;
    u64 seed = 0;
    std::shared_ptr<const void> owner{}; ///< What holds its live numbers. See following.hpp.
    bool gives_slopes = false;           ///< Whether each number is followed by its slopes, as further components.

    EDDY_RARE view(std::vector<piece> all, int numbers)
        : node(all[0].field->dimensions, numbers, all.back().field->contents), pieces(std::move(all)) {}

    EDDY_RARE void record(const context& asked, bool slopes, const handle* point, handle* results) const override {
        const context q = reseeding{{}, seed}.inside<repeatable, 1>(asked);
        const int each = slopes || gives_slopes ? dimensions + 1 : 1;
        for (const piece& p : pieces) {
            array<handle, tape::most_results> all{};
            tape::record_node(p.field, q, each > 1, point, all.at);
            results = std::copy_n(all.at + p.first * each, p.count * each, results);
        }
    }

    /// A summary is of all components together, so the first piece has it.
    EDDY_RARE summary summarise(space domain) const override {
        const auto inside = [&](space inner) { return pieces[0].field->describe(inner); };
        summary s = seed != 0 ? reseeding{{}, seed}.describe(inside, domain) : inside(domain);
        return s.depend_on(pieces[0].first, type_number<view>());
    }
};

EDDY_RARE inline std::unique_ptr<view> view_of_all(const node_ptr& field) {
    return std::make_unique<view>(std::vector<piece>{{field, 0, field->components()}}, field->width);
}

} // namespace eddy::detail::graphs
