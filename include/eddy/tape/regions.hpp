// Which steps a block can do without. A region holds the steps that are needed only if some shortcut does not apply.
// Regions nest, and a step lies in the innermost one that holds everything that reads it.
#pragma once

#include "draft.hpp"

namespace eddy::detail::tape {

class regions {
public:
    struct region {
        int parent;
        int depth;
        int measured;
        shortcuts unless; ///< It is skipped if one of these applies.
    };

    /// Region 0 is always run. What `fixed` holds of is computed once for many blocks, so none of them can skip it.
    template <class Fixed>
    EDDY_RARE regions(const draft& g, const std::vector<int>& order, const Fixed& fixed)
        : all_(1), of_(g.vertices.size(), -1) {
        for (const int root : g.roots) at(of_, root) = 0;
        for (int position = count_of(order); position-- > 0;) {
            const int id = at(order, position);
            const vertex& n = g[id];
            const auto read_in = [&](int operand, int where) {
                if (fixed(operand) && !fixed(id)) where = 0;
                at(of_, operand) = at(of_, operand) < 0 ? where : common(at(of_, operand), where);
            };
            if (n.measured >= 0) read_in(n.measured, of(id));
            for (int k = 0; k < count_of(n.in); ++k)
                read_in(at(n.in, k), n.measured < 0 ? of(id) : inside(of(id), n.measured, at(g.choices, n.detail), k));
        }
    }

    EDDY_API int of(int id) const { return at(of_, id); }
    EDDY_API const region& operator[](int number) const { return at(all_, number); }

    /// The innermost region that holds both.
    EDDY_RARE int common(int a, int b) const {
        while (a != b && a != 0 && b != 0) {
            if ((*this)[a].depth > (*this)[b].depth) a = (*this)[a].parent;
            else b = (*this)[b].parent;
        }
        return a == b ? a : 0;
    }

private:
    /// Keeps the time that all this takes linear.
    static constexpr int deepest = 256;

    /// The region for operand k of a step. Steps that one condition decides, as a vector's three do, share it.
    EDDY_RARE int inside(int parent, int measured, const shortcuts& ways, int k) {
        region r{parent, (*this)[parent].depth + 1, measured, {}};
        u64 hash = hashed(0, parent, measured);
        for (int i = 0; i < ways.count; ++i) {
            if (ways.each[i].operand == k) continue;
            r.unless.each[r.unless.count++] = ways.each[i];
            hash = hashed(hash, ways.each[i].low, ways.each[i].high);
        }
        if (r.unless.count == 0 || r.depth > deepest) return parent;
        const int number = index_.find_or_add(hash, count_of(all_), [&](int other) {
            const region& o = (*this)[other];
            bool same = o.parent == parent && o.measured == measured && o.unless.count == r.unless.count;
            for (int i = 0; i < 2; ++i)
                same = same && o.unless.each[i].low == r.unless.each[i].low &&
                       o.unless.each[i].high == r.unless.each[i].high;
            return same;
        });
        if (number == count_of(all_)) all_.push_back(r);
        return number;
    }

    std::vector<region> all_;
    std::vector<int> of_;
    hash_index index_{};
};

} // namespace eddy::detail::tape
