// What is asked of a field, besides the point. This passes down to the cores.
#pragma once

#include "option.hpp"
#include "summary.hpp"

#include <type_traits>

namespace eddy::detail {

/// A query has only the parts that some adaptor above has asked for, so other kernels have no code for them.
namespace feature {
inline constexpr unsigned periods = 1;   ///< From `tile`.
inline constexpr unsigned footprint = 2; ///< From `lod`.
inline constexpr unsigned origin = 4;    ///< From `translate`, `scroll`, `evolve` and `transform`.
inline constexpr unsigned shift = 8;     ///< From the channels of a field that has no core.
inline constexpr unsigned measuring = 16;
inline constexpr unsigned world = 32;    ///< From `reseed`.
inline constexpr unsigned all = 63;      ///< What a recording asks with.
inline constexpr unsigned outlined = 64; ///< Cores and fractals are called, not inlined. See `query_for`.
/// The point has four axes, of which only the first `axes` count. The others are 0, and what is computed from them
/// is never read. So a recording compiles an adaptor once, and not once for each dimension.
inline constexpr unsigned padded = 128;
} // namespace feature

/// Which of a field's unrelated copies is wanted.
struct seeding {
    u64 world = 0; ///< The seed of the whole composition, scrambled.
    u32 salt = 0;  ///< Tells a fractal's octaves apart.
    /// 2^32 (sqrt(3) - 1). It must be far from small multiples of the x axis's hash multiplier, or the next
    /// octave would be the same noise, shifted.
    u32 salt_step = 0xBB67AE85;
    u32 channel_salt = 0;   ///< Tells apart the channels of the vectors that this one lies inside.
    u32 channel_step = 0;   ///< What the last of those added to it for each channel.
    int channel = 0;        ///< The first channel wanted.
    int channel_stride = 0; ///< 1 if the field is being read for the components of a vector, and otherwise 0.
    int times = 0;          ///< How many of the last axes are time, which has no footprint.
    int axes = 0;           ///< See `feature::padded`.
    bool calm = false;      ///< Whether winds are left out, which shows what they add.
    bool curled = false;    ///< Whether the curl is taken of a potential that holds a wind.

    EDDY_INLINE constexpr bool is_default() const {
        return world == 0 && salt == 0 && salt_step == seeding{}.salt_step && channel_salt == 0 &&
               channel_stride == 0 && channel_step == 0 && times == 0 && !calm && !curled;
    }
};

struct periods_part {
    array<double, 4> period{}; ///< For each axis, in the field's own units. 0 leaves it unbounded.
};

struct footprint_part {
    estimate footprint = 0; ///< The size of the finest detail wanted, in the field's own units.
};

/// The field is wanted at `origin + p`. A large offset passes down like this, in double, since adding it to a
/// float point would round the point away.
struct origin_part {
    array<double, 4> origin{};
    bool displaced = false;
};

/// A field with no core gets its channels by being read at other places. This is how far the point was moved for
/// that, so that a mask can move it back.
struct shift_part {
    array<double, 4> shift{};
    int shift_channel = 0;
    bool shifted = false;
};

/// Set while statistics are taken of a field. They are averages over time, and don't depend on where it is placed.
struct measuring_part {
    bool measuring = false;
    bool offsets_count = false; ///< A core is used twice above, so it matters how far apart the two uses are.
    bool thorough = false;      ///< The parts of a field that it really shows count. See `makeup::patchy`.
    bool confined = false;      ///< The field is read only within some bounds, so it matters where it is placed.
};

template <class Part, bool Present>
struct optional_part : Part {};
template <class Part>
struct optional_part<Part, false> {};

/// With `Slopes`, each number of the result is a dual: the derivatives along the axes of the point asked for.
/// With several `Channels`, a field that has a core returns that many independent results.
template <bool Slopes = false, int Channels = 1, unsigned Features = 0>
struct query : seeding,
               optional_part<periods_part, (Features & feature::periods) != 0>,
               optional_part<footprint_part, (Features & feature::footprint) != 0>,
               optional_part<origin_part, (Features & feature::origin) != 0>,
               optional_part<shift_part, (Features & feature::shift) != 0>,
               optional_part<measuring_part, (Features & feature::measuring) != 0> {
    static constexpr bool slopes = Slopes;
    static constexpr int channels = Channels;
    static constexpr unsigned features = Features;

    EDDY_INLINE static constexpr bool has(unsigned wanted) { return (Features & wanted) != 0; }

    /// The same query as another type. Parts that only that type has are at their defaults.
    template <bool S, int C, unsigned F>
    EDDY_INLINE constexpr query<S, C, F> as() const {
        query<S, C, F> q{};
        static_cast<seeding&>(q) = *this;
        if constexpr (has(F & feature::periods)) static_cast<periods_part&>(q) = *this;
        if constexpr (has(F & feature::footprint)) static_cast<footprint_part&>(q) = *this;
        if constexpr (has(F & feature::origin)) static_cast<origin_part&>(q) = *this;
        if constexpr (has(F & feature::shift)) static_cast<shift_part&>(q) = *this;
        if constexpr (has(F & feature::measuring)) static_cast<measuring_part&>(q) = *this;
        return q;
    }

    template <bool S>
    EDDY_INLINE constexpr auto with_slopes() const {
        return as<S, Channels, Features>();
    }
    template <unsigned More>
    EDDY_INLINE constexpr auto with() const {
        return as<Slopes, Channels, Features | More>();
    }

    /// The query with these parts back at their defaults. A recording's keeps its type, so that a field is
    /// compiled once for it.
    template <unsigned Less>
    EDDY_INLINE constexpr auto without() const {
        const auto rest = as<Slopes, Channels, Features & ~Less>();
        if constexpr ((Features & feature::all) == feature::all) return rest.template with<Features>();
        else return rest;
    }

    /// The axes of a point of N numbers that count.
    template <int N>
    EDDY_INLINE constexpr space domain() const {
        return {has(feature::padded) ? axes : N, times};
    }

    /// `f(v)`, for a function that must see a vector of just those axes. They are from `Fewest` to `Most`.
    template <int Fewest, int Most, class X, int N, class F>
    EDDY_INLINE constexpr vec<X, N> on_true_axes(const vec<X, N>& v, const F& f) const {
        if constexpr (!has(feature::padded)) return f(v);
        else return with_constant_size<Fewest, Most>(axes, [&](auto n) { return resized<N>(f(resized<n>(v))); });
    }

    EDDY_INLINE constexpr bool is_measuring() const {
        if constexpr (has(feature::measuring)) return this->measuring;
        else return false;
    }
    EDDY_INLINE constexpr bool is_displaced() const {
        if constexpr (has(feature::origin)) return this->displaced;
        else return false;
    }

    /// Asks for the c-th of this query's channels alone.
    EDDY_INLINE constexpr auto one_channel(int c) const {
        auto q = as<Slopes, 1, Features>();
        q.channel = channel + c * channel_stride;
        return q;
    }

    /// Asks for the first channel, whichever this query wants.
    EDDY_INLINE constexpr query first_channel() const {
        query q = *this;
        q.channel = q.channel_stride = 0;
        return q;
    }

    /// Asks for `Count` new channels. If this query is itself for a channel, that is told apart by seed.
    template <int Count>
    EDDY_INLINE constexpr auto new_channels() const {
        auto q = as<Slopes, Count, Features>();
        if (channel_stride != 0) {
            // With one step for two vectors, channels 1 and 0 of them would be the same noise as 0 and 1.
            q.channel_step = salt_step ^ 0x55555554;
            q.channel_salt = channel_salt * (q.channel_step == channel_step ? 0x9E3779BB : 1) +
                             q.channel_step * static_cast<u32>(channel);
        }
        q.channel = 0;
        q.channel_stride = 1;
        return q;
    }

    /// Asks for an unrelated copy of the field. Copy 0 is the field itself. The step changes too, so that
    /// copy 1 of copy 0 differs from copy 0 of copy 1.
    EDDY_INLINE constexpr query salted(int copy) const {
        query q = *this;
        q.salt = salt + salt_step * static_cast<u32>(copy);
        q.salt_step = salt_step * 0x2C9277B5 + 0x6A09E666; // A step of a linear congruential generator.
        return q;
    }

    /// Passes the origin and the shift through `linear`, which takes and gives a vec of N `repeatable`s.
    template <int N, class Linear>
    EDDY_INLINE constexpr void move_by([[maybe_unused]] const Linear& linear) {
        [[maybe_unused]] const auto move = [&](array<double, 4>& v) EDDY_LAMBDA {
            const auto moved = linear(make_vec<N>([&](int a) EDDY_LAMBDA { return repeatable(v[a]); }));
            EDDY_UNROLL
            for (int a = 0; a < 4; ++a) v[a] = a < moved.size() ? moved[a].lanes : 0;
        };
        if constexpr (has(feature::origin)) {
            if (this->displaced) move(this->origin);
        }
        if constexpr (has(feature::shift)) move(this->shift);
    }

    /// Scales the periods and the footprint for a map that stretches each axis by the estimate `factor(axis)`.
    template <int N, class Factor>
    EDDY_INLINE constexpr void stretch_by([[maybe_unused]] const Factor& factor) {
        if constexpr (has(feature::periods)) {
            for (int a = 0; a < N; ++a) this->period[a] = (abs(factor(a).value) * this->period[a]).lanes;
        }
        if constexpr (has(feature::footprint)) {
            if (!this->footprint.above(0)) return;
            estimate widest = 0;
            for (int a = 0; a < domain<N>().spatial(); ++a) widest = widest.at_least(factor(a).size());
            this->footprint = widest * this->footprint;
        }
    }

    /// The query for `field(factor(axis) * p)`, where `factor` gives estimates.
    template <int N, class Factor>
    EDDY_INLINE constexpr query zoomed(const Factor& factor) const {
        query q = *this;
        q.template stretch_by<N>(factor);
        q.template move_by<N>([&](const vec<repeatable, N>& v) EDDY_LAMBDA {
            return make_vec<N>([&](int a) EDDY_LAMBDA { return v[a] * factor(a).value; });
        });
        return q;
    }
};

/// A query with every part, as a recording keeps it.
using context = query<false, 1, feature::all>;

/// The type of each number that a field returns for a query.
template <class Real, int N, class Query>
using output_t = std::conditional_t<Query::slopes, dual<Real, N>, Real>;

} // namespace eddy::detail
