// Finds noise that a user's function uses as a mask. Each channel would get another copy of it, and so another mask.
//
// The function is run on ranges. One noise is left open to take any value, and another is held to a slice of its own
// range. The second is a mask if that shuts the first off, so that the result becomes 0, or becomes bounded.
#pragma once

#include "measure.hpp"
#include "scoped.hpp"

namespace eddy::detail {

class mask_search {
public:
    /// The search whose lambda is running, which the fields that it calls answer to.
    static inline thread_local mask_search* current = nullptr;

    /// Refuses a function that has such a mask. `run(search)` gives the range of its results, and gets that of
    /// each field from `read`. A kernel asks at each point, so there a function that passes is remembered.
    template <class Real, class Run>
    EDDY_INLINE static constexpr void vet_function(u64 serial, const Run& run) {
        if (std::is_constant_evaluated()) return;
        if constexpr (tracing<isa_t<Real>>) vet_now(run);
        else measured<Run>(serial, [&] { return vet_now(run), 0.0; });
    }

    /// The summary of a field, with its bounds for this run. The slices are a sixteenth of the range, at its ends and
    /// its middle. A field that may rest at an end is held just there.
    template <field F>
    EDDY_RARE summary read(const F& f, space domain) {
        const scoped<mask_search*> paused(current, nullptr);
        if (!kind_of(f).cored) return f.describe(domain.roughly());
        summary noise = f.describe(domain.roughly().tightly());
        const int own = count_++;
        if (own == open_) return noise.span(any_value);
        if (own != held_) return noise;
        const repeatable width = noise.rests && slice_ != 1 ? 0 : (noise.high - noise.low) / 16;
        const repeatable start = op::mix::of(noise.low, noise.high - width, repeatable(slice_) / 2);
        return noise.span(start, start + width);
    }

private:
    static constexpr int most_noises = 12;

    EDDY_API mask_search(int open = -1, int held = -1, int slice = 0) : open_(open), held_(held), slice_(slice) {}

    template <class Run>
    EDDY_RARE static void vet_now(const Run& run) {
        mask_search search;
        const auto result = [&](int open, int held, int slice) {
            search = {open, held, slice};
            return magnitude(run(search));
        };
        result(-1, -1, 0);
        const int count = search.count_ < most_noises ? search.count_ : most_noises;
        bool found = false;
        for (int open = 0; open < count && count > 1; ++open) {
            const repeatable free = result(open, -1, 0);
            for (int k = 0; k < count * 3 && !found; ++k) {
                const repeatable size = k / 3 == open ? free : result(open, k / 3, k % 3);
                found = any((size == 0 && free > 0) || (size < 1e9 && free >= unbounded));
            }
        }
        vet(!found, "a noise that masks another in a lambda or a map would differ from channel to channel. Write "
                    "pinned(noise) for the mask")
            .of_meaning_only();
    }

    int open_;
    int held_;
    int slice_;
    int count_ = 0;
};

} // namespace eddy::detail
