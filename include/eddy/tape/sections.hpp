// Which steps a block can do without. A section holds the steps that are needed only if some shortcut does not apply.
// Sections nest, and a step lies in the innermost one that holds everything that reads it.
#pragma once

#include "draft.hpp"

namespace eddy::detail::tape {

class sections {
public:
    struct section {
        int parent;
        int depth;
        int measured;
        shortcuts unless; ///< It is skipped if one of these applies.
    };

    /// Section 0 is always run. What `fixed` holds of is computed once for many blocks, so none of them can skip it.
    template <class Fixed>
    EDDY_RARE sections(const draft& d, const series<int>& order, const Fixed& fixed)
        : all_(1), of_(d.vertices.size(), -1) {
        for (const int root : d.roots) of_[root] = 0;
        for (int position = order.size(); position-- > 0;) {
            const int id = order[position];
            const vertex& n = d[id];
            const auto read_in = [&](int operand, int where) {
                if (fixed(operand) && !fixed(id)) where = 0;
                of_[operand] = of_[operand] < 0 ? where : common(of_[operand], where);
            };
            if (n.measured >= 0) read_in(n.measured, of(id));
            for (int k = 0; k < n.in.size(); ++k)
                read_in(n.in[k], n.measured < 0 ? of(id) : inside(of(id), n.measured, d.choices[n.detail], k));
        }
    }

    EDDY_API int of(int id) const { return of_[id]; }
    EDDY_API const section& operator[](int number) const { return all_[number]; }

    /// The innermost section that holds both.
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

    /// The section for operand k of a step. Steps that one condition decides, as a vector's three do, share it.
    EDDY_RARE int inside(int parent, int measured, const shortcuts& ways, int k) {
        section r{parent, (*this)[parent].depth + 1, measured, {}};
        u64 hash = hashed(0, parent, measured);
        for (int i = 0; i < ways.count; ++i) {
            if (ways.each[i].operand == k) continue;
            r.unless.each[r.unless.count++] = ways.each[i];
            hash = hashed(hash, ways.each[i].low, ways.each[i].high);
        }
        if (r.unless.count == 0 || r.depth > deepest) return parent;
        const int number = index_.find_or_add(hash, all_.size(), [&](int other) {
            const section& o = (*this)[other];
            bool same = o.parent == parent && o.measured == measured && o.unless.count == r.unless.count;
            for (int i = 0; i < 2; ++i)
                same = same && o.unless.each[i].low == r.unless.each[i].low &&
                       o.unless.each[i].high == r.unless.each[i].high;
            return same;
        });
        if (number == all_.size()) all_.add(r);
        return number;
    }

    series<section> all_;
    series<int> of_;
    hash_index index_{};
};

} // namespace eddy::detail::tape
