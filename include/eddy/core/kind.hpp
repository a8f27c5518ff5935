// What a field's type tells about it. Each adaptor works this out from its parts.
#pragma once

#include "apply.hpp"

namespace eddy::detail {

/// Sorts of parts. A composition has the marks of all its parts, at any depth.
namespace mark {
inline constexpr unsigned noise = 1;  ///< A core.
inline constexpr unsigned users = 2;  ///< A user's function, whose captures may change between calls.
inline constexpr unsigned data = 4;   ///< A user's array.
inline constexpr unsigned wind = 8;   ///< A `uniform_wind`.
inline constexpr unsigned spare = 16; ///< Other folders number their own marks from here.
} // namespace mark

/// If `erased` is set, `cored`, `curled` and `positional` say only what the field may hold, and `potential` only what
/// it surely does. `kind_of` knows.
struct field_kind {
    bool cored = false;      ///< It has a core that differs from channel to channel.
    bool erased = false;     ///< It has an any_field in it.
    bool swept = false;      ///< It has a `sweep`.
    bool curled = false;     ///< It is a divergence-free flow.
    bool potential = false;  ///< It has a ready-made potential in it.
    int size = 0;            ///< A measure of its code: 1 for each core, and 4 for a cellular one.
    bool positional = false; ///< It has a coordinate or a callable in it, whose values may be as large as the point's.
    bool vectors = false;    ///< Its values may be vectors.
    bool walks = false;      ///< Even on a grid, a core in it visits all its corners at each point.
    bool padded = false;     ///< Its dimensions are known only at run time. See `feature::padded`.
    unsigned marks = 0;

    EDDY_API constexpr field_kind curled_only_if(bool keep) const {
        field_kind k = *this;
        k.curled = curled && keep;
        return k;
    }
    EDDY_API constexpr field_kind swept_only_if(bool keep) const {
        field_kind k = *this;
        k.swept = swept && keep;
        k.walks = walks || (swept && !keep);
        return k;
    }

    EDDY_API constexpr field_kind giving_vectors(bool may) const {
        field_kind k = *this;
        k.vectors = may;
        return k;
    }
    EDDY_API constexpr field_kind marked(unsigned more) const { return *this | field_kind{.marks = more}; }
    EDDY_API constexpr field_kind unmarked(unsigned fewer) const {
        field_kind k = *this;
        k.marks &= ~fewer;
        return k;
    }
    EDDY_API constexpr bool surely_curled() const { return curled && !erased; }

    EDDY_API friend constexpr field_kind operator|(field_kind a, field_kind b) {
        return {a.cored || b.cored,           a.erased || b.erased,       a.swept || b.swept,
                a.curled || b.curled,         a.potential || b.potential, a.size + b.size,
                a.positional || b.positional, a.vectors || b.vectors,     a.walks || b.walks,
                a.padded || b.padded,         a.marks | b.marks};
    }
};

/// What a field holds, the contents of its any_fields included.
template <field F>
EDDY_INLINE constexpr field_kind kind_of([[maybe_unused]] const F& f) {
    field_kind k = F::kind;
    if constexpr (F::kind.erased) {
        k.cored = k.cored && f.contents.cored;
        k.curled = k.curled && f.contents.curled;
        k.positional = k.positional && f.contents.positional;
        k.potential = k.potential || f.contents.potential;
        k.marks |= f.contents.marks;
    }
    return k;
}

/// Whether F has a part with any of these marks. An any_field shows none of its own.
template <class F, unsigned Marks>
concept holds = (F::kind.marks & Marks) != 0;

template <class F, unsigned Marks>
concept may_hold = holds<F, Marks> || F::kind.erased;

} // namespace eddy::detail
