// What tells one field from another, so that a measurement is taken once and kept.
#pragma once

#include "estimate.hpp"

namespace eddy::detail {

/// A bijection that spreads every bit over all the others, and keeps 0: the finaliser of SplitMix64 (Steele, Lea
/// and Flood, 2014).
EDDY_INLINE constexpr u64 scrambled(u64 z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
}

/// A hash of what `hash` held, and then these numbers.
template <arithmetic... A>
EDDY_INLINE constexpr u64 hashed(u64 hash, A... each) {
    [[maybe_unused]] const auto bits = []<class One>(One x) EDDY_LAMBDA {
        if constexpr (std::floating_point<One>) return __builtin_bit_cast(u64, static_cast<double>(x));
        else return static_cast<u64>(x);
    };
    ((hash = scrambled(hash + bits(each) + 0x9E3779B97F4A7C15)), ...);
    return hash;
}

/// The cores in a field, each as a hash of its kind and seed. A set that overflows counts as holding every core.
class core_set {
public:
    EDDY_INLINE constexpr core_set() {}

    EDDY_INLINE constexpr bool empty() const { return count_ == 0; }

    EDDY_INLINE constexpr void add(u32 core) {
        if (holds(core)) return;
        if (count_ < room) cores_[count_] = core;
        ++count_;
    }

    /// Adds the other's cores, and says whether any was here already.
    EDDY_API constexpr bool merge(const core_set& other) {
        bool met = other.count_ > room && !empty();
        for (int i = 0; i < other.count_ && i < room; ++i) met = met || holds(other.cores_[i]);
        for (int i = 0; i < other.count_ && i < room; ++i) add(other.cores_[i]);
        if (other.count_ > room) count_ = other.count_;
        return met;
    }

private:
    static constexpr int room = 7;

    EDDY_INLINE constexpr bool holds(u32 core) const {
        bool found = count_ > room;
        for (int i = 0; i < count_ && i < room; ++i) found = found || cores_[i] == core;
        return found;
    }

    int count_ = 0;
    array<u32, room> cores_{};
};

/// Two fields of one type with the same `identity` have the same statistics.
struct identification {
    u64 identity = 0;
    u64 offsets = 0;      ///< A hash of its offsets and times, which count only where a core is used twice.
    bool unnamed = false; ///< Whether `identity` is incomplete, because a constant expression can't hash a callable.
    core_set cores{};

    // These two are about the parts that were joined last.
    bool repeats_core = false; ///< Whether they have a core in common.
    unsigned ignored = 0;      ///< A bit for each that is a callable or a shape beside noise, and so is measured as 1.

    EDDY_API constexpr void join(const identification& part) {
        identity = hashed(identity, part.identity);
        if (part.offsets != 0) offsets = offsets == 0 ? part.offsets : hashed(offsets, part.offsets);
        unnamed = unnamed || part.unnamed;
        repeats_core = cores.merge(part.cores);
        if (repeats_core) identity = hashed(identity, offsets);
    }
};

} // namespace eddy::detail
