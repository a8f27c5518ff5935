// Finds noise that a user's function uses as a mask. Each channel would get another copy of it, and so another mask.
//
// The function is run on ranges. One noise is left open to take any value, and another is held at points across its own
// range. That shuts the first off where the result becomes 0, or becomes bounded. The second is a mask if it does so
// over a stretch in which it adds nothing to the result itself, as an octave that weights the next one does.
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

    /// A summary with the bounds that a field has in this run. Calls of a field at one nonzero `place` are one noise.
    template <field F>
    EDDY_RARE summary read(const F& f, space domain, u64 place = 0) {
        const scoped<mask_search*> paused(current, nullptr);
        if (!kind_of(f).cored || calls_ == most_noises) return f.describe(domain.roughly());
        if (calls_ == count_) {
            const summary s = f.describe(domain.roughly().tightly());
            const u64 name =
                hashed(place, type_number<F>(), s.identity, s.offsets, place == 0 || s.unnamed ? calls_ : 0);
            noises_[count_++] = {name, s.values(), s.rests};
        }
        const noise& own = noises_[calls_++];
        if (own.name != held_) return summary().span(own.name == open_ ? any_value : own.values);
        // A field that may rest at an end stays there for a stretch.
        const repeatable share = own.rests ? clamp((share_ - 0.5) * 1.0625 + 0.5, 0, 1) : share_;
        return summary().span(op::mix::of(repeatable(own.values.low), repeatable(own.values.high), share));
    }

private:
    static constexpr int most_noises = 12;
    static constexpr int steps = 64;

    struct noise {
        u64 name;
        range values;
        bool rests;
    };

    template <class Run>
    EDDY_RARE static void vet_now(const Run& run) {
        mask_search search{};
        run(search);
        bool found = false;
        for (int held = 0; held < search.count_ && search.count_ > 1; ++held)
            found = found || search.is_mask(run, search.noises_[held].name);
        vet(!found, "a noise that masks another in a lambda or a map would differ from channel to channel. Write "
                    "pinned(noise) for the mask, or if it may differ, stack a field for each component")
            .of_meaning_only();
    }

    template <class Run>
    EDDY_RARE bool is_mask(const Run& run, u64 mask) {
        // A second point just `beside` a step tells a stretch from the single zero of a product.
        const auto result = [&](u64 open, u64 held, int step, bool beside) {
            open_ = open;
            held_ = held;
            share_ = repeatable(step) / steps + (!beside ? 0 : step < steps ? 0x1p-10 : -0x1p-10);
            calls_ = 0;
            return run(*this);
        };
        const auto same = [](const range& a, const range& b) { return a.low == b.low && a.high == b.high; };
        // Most noise changes the result everywhere, which is quick to see.
        bool idles = false;
        for (int k = 0; k <= steps && !idles; ++k) idles = same(result(0, mask, k, false), result(0, mask, k, true));

        for (int other = 0; other < count_ && idles; ++other) {
            const u64 open = noises_[other].name;
            const repeatable free = magnitude(result(open, 0, 0, false));
            const auto shut = [&](const range& r) {
                return any((magnitude(r) == 0 && free > 0) || (magnitude(r) < 1e9 && free >= unbounded));
            };
            range last = any_value;
            bool level = false; // Whether the steps so far end in a shut stretch that has one result.
            for (int k = 0; k <= steps && open != mask; ++k) {
                const range here = result(open, mask, k, false);
                const range beside = shut(here) ? result(open, mask, k, true) : here;
                if (level && !shut(beside)) break;
                level = shut(beside) && same(here, beside) && (!shut(last) || (level && same(here, last)));
                last = beside;
            }
            if (level) return true;
        }
        return false;
    }

    array<noise, most_noises> noises_;
    int count_;
    int calls_;
    u64 open_; ///< The names of two noises, or 0.
    u64 held_;
    repeatable share_; ///< How far along its range the second is held.
};

} // namespace eddy::detail
