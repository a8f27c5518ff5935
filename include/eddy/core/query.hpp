// What is asked of a field, besides the point. This passes down to the cores.
#pragma once

#include "dual.hpp"

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace eddy::detail {

/// Lets fields keep a value that is the same for every point of a batch. It belongs to one thread's batch.
class memo {
public:
    EDDY_API constexpr memo() = default;

    /// What `find()` returns, which is found only the first time that `owner` asks, as long as there is room.
    template <class Find>
    EDDY_INLINE auto recall(const void* owner, const Find& find) {
        decltype(find()) value;
        for (int i = 0; i < count_; ++i) {
            if (entries_[i].owner != owner) continue;
            std::memcpy(&value, entries_[i].bytes, sizeof value);
            return value;
        }
        value = find();
        if (count_ < most_entries && sizeof value <= sizeof bytes_ - used_) {
            entries_[count_++] = {owner, std::memcpy(bytes_ + used_, &value, sizeof value)};
            used_ += sizeof value;
        }
        return value;
    }

private:
    struct entry {
        const void* owner;
        const void* bytes;
    };
    static constexpr int most_entries = 32;

    int count_ = 0;
    std::size_t used_ = 0;
    entry entries_[most_entries];
    unsigned char bytes_[4096];
};

/// The part of a query that is known only at run time.
struct context {
    u32 salt = 0; ///< Reseeds the cores.
    /// 2^32 (sqrt(3) - 1). It must be far from small multiples of the x axis's hash multiplier, or the next
    /// octave would be the same noise, shifted.
    u32 salt_step = 0xBB67AE85;
    int channel = 0;              ///< The first channel wanted.
    array<double, 4> period = {}; ///< For each axis, in the field's own units. 0 leaves it unbounded.
    double footprint = 0;         ///< The size of the finest detail wanted, in the same units.
    int times = 0;                ///< How many of the last axes are time, which has no footprint.
    memo* shared = nullptr;       ///< Null in a point call.
};

/// With `Slopes`, each number of the result is a dual: the derivatives along the axes of the point asked for.
/// With several `Channels`, a field that has a core returns that many independent results.
/// Only with `Lengths` do the period and the footprint count, so other kernels have no code for them.
template <bool Slopes = false, int Channels = 1, bool Lengths = false>
struct query : context {
    static constexpr bool slopes = Slopes;
    static constexpr int channels = Channels;
    static constexpr bool lengths = Lengths;

    template <bool S>
    EDDY_INLINE constexpr query<S, Channels, Lengths> with_slopes() const {
        return {*this};
    }
    EDDY_INLINE constexpr query<Slopes, Channels, true> with_lengths() const { return {*this}; }

    /// Asks for `Count` channels, from `first` on.
    template <int Count>
    EDDY_INLINE constexpr query<Slopes, Count, Lengths> for_channels(int first) const {
        query<Slopes, Count, Lengths> q{*this};
        q.channel = first;
        return q;
    }

    /// Asks for an unrelated copy of the field. Copy 0 is the field itself. The step changes too, so that
    /// copy 1 of copy 0 differs from copy 0 of copy 1.
    EDDY_INLINE constexpr query reseeded(int copy) const {
        query q = *this;
        q.salt = salt + salt_step * static_cast<u32>(copy);
        q.salt_step = salt_step * 0x2C9277B5 + 0x6A09E666; // A step of a linear congruential generator.
        return q;
    }

    /// Tells this query's channel from the others by seed, which frees the channels for another use.
    EDDY_INLINE constexpr query apart_from_channel() const {
        query q = *this;
        q.salt = salt + (salt_step ^ 0x55555554) * static_cast<u32>(channel);
        q.channel = 0;
        return q;
    }

    /// The query for `field(factor(axis) * p)`.
    template <int N, class Factor>
    EDDY_INLINE constexpr query zoomed([[maybe_unused]] const Factor& factor) const {
        query q = *this;
        if constexpr (Lengths) {
            single<double> widest = 0;
            for (int a = 0; a < N; ++a) {
                single<double> size = factor(a);
                if (any(size < 0)) size = -size;
                if (a < N - times && any(widest < size)) widest = size;
                q.period[a] = (size * period[a]).lanes;
            }
            q.footprint = (widest * footprint).lanes;
        }
        return q;
    }
};

/// The type of each number that a field returns for a query.
template <class Real, int N, class Query>
using output_t = std::conditional_t<Query::slopes, dual<Real, N>, Real>;

} // namespace eddy::detail
