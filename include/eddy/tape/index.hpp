// A hash table of the positions of items that are kept elsewhere.
#pragma once

#include "instruction.hpp"

namespace eddy::detail::tape {

class hash_index {
public:
    EDDY_API hash_index() : slots_(64) {}

    /// The position of an earlier item with this hash for which `same(position)` holds. If there is none, `fresh` is
    /// added and returned.
    template <class Same>
    EDDY_API int find_or_add(u64 full_hash, int fresh, const Same& same) {
        const auto hash = static_cast<u32>(full_hash >> 32);
        int i = home_of(hash);
        for (; slots_[i].after != 0; i = next(i)) {
            if (slots_[i].hash == hash && same(slots_[i].after - 1)) return slots_[i].after - 1;
        }
        slots_[i] = {hash, fresh + 1};
        if (++used_ * 2 > slots_.size()) grow();
        return fresh;
    }

    /// Makes later searches for this hash find `fresh` in place of `old`.
    EDDY_API void replace(u64 full_hash, int old, int fresh) {
        int i = home_of(static_cast<u32>(full_hash >> 32));
        while (slots_[i].after != old + 1) i = next(i);
        slots_[i].after = fresh + 1;
    }

private:
    struct slot {
        u32 hash;
        int after; ///< One more than the position, or 0 if the slot is free.
    };

    EDDY_API int home_of(u32 hash) const { return static_cast<int>(hash & static_cast<u32>(slots_.size() - 1)); }
    EDDY_API int next(int i) const { return (i + 1) & (slots_.size() - 1); }

    EDDY_RARE void grow() {
        for (const slot& s : std::exchange(slots_, series<slot>(slots_.size() * 4))) {
            if (s.after == 0) continue;
            int i = home_of(s.hash);
            while (slots_[i].after != 0) i = next(i);
            slots_[i] = s;
        }
    }

    series<slot> slots_;
    int used_ = 0;
};

/// A query as plain words, to be compared and hashed.
struct query_key {
    array<u64, 20> words;
    int count;

    /// `extra` holds whatever else must match.
    EDDY_API query_key(const context& q, u64 extra) {
        const auto both = [](auto a, auto b) { return u64{static_cast<u32>(a)} << 32 | static_cast<u32>(b); };
        const auto bits = [](double x) { return __builtin_bit_cast(u64, x); };
        const int flags = q.times | q.channel_stride << 4 | q.shift_channel << 5 | int{q.displaced} << 8 |
                          int{q.shifted} << 9 | int{q.measuring} << 10 | int{q.offsets_count} << 11 |
                          int{q.thorough} << 12 | int{q.confined} << 13 | int{q.calm} << 14 | int{q.curled} << 15;
        words[0] = extra;
        words[1] = q.world;
        words[2] = both(q.salt, q.salt_step);
        words[3] = both(q.channel_salt, q.channel_step);
        words[4] = both(q.channel, flags);
        words[5] = bits(q.footprint.value.lanes) ^ scrambled(q.footprint.recorded);
        count = 6;
        const auto add = [&](const array<double, 4>& v) {
            for (const double x : v.at) words[count++] = bits(x);
        };
        if (q.displaced) add(q.origin);
        if (q.shifted) add(q.shift);
        if ((bits(q.period[0]) | bits(q.period[1]) | bits(q.period[2]) | bits(q.period[3])) != 0) add(q.period);
    }

    EDDY_API u64 hash() const {
        u64 sum = 0;
        for (int i = 0; i < count; ++i)
            sum += (words[i] ^ words[i] >> 29) * (0x9E3779B97F4A7C15 + 2 * static_cast<u64>(i));
        return scrambled(sum);
    }

    EDDY_API bool matches(const query_key& other) const {
        bool same = count == other.count;
        for (int i = 0; i < count && same; ++i) same = words[i] == other.words[i];
        return same;
    }
};

} // namespace eddy::detail::tape
