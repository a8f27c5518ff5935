// What an evaluation borrows: working memory, and a place for programs that are not worth keeping for good.
#pragma once

#include "live.hpp"

#include <atomic>
#include <cstdint>

namespace eddy::detail::tape {

/// What one evaluation has to itself while it runs. The next finds it as it was left.
struct desk {
    arena memory{};
    recent_programs recent{};

    EDDY_API desk() {}
};

/// Desks that are not in use. Taking one is an atomic exchange, so it needs no lock, and works on any thread
/// or fiber, and from inside a user's callable.
class spare_desks {
public:
    EDDY_API ~spare_desks() {
        for (place& p : places_) delete p.spare.exchange(nullptr);
    }

    /// The search starts at a place that depends on the caller's stack, so threads seldom touch the same one.
    EDDY_APART desk* take(const void* on_stack) {
        for (unsigned i = 0; i < count; ++i) {
            std::atomic<desk*>& spare = near_to(on_stack, i);
            desk* found = spare.load(std::memory_order_relaxed) != nullptr ? spare.exchange(nullptr) : nullptr;
            if (found != nullptr) return found;
        }
        return new desk{};
    }

    EDDY_APART void give_back(desk* w, const void* on_stack) {
        w->memory.shrink_to(std::size_t{16} << 20);
        for (unsigned i = 0; i < count; ++i) {
            desk* none = nullptr;
            if (near_to(on_stack, i).compare_exchange_strong(none, w)) return;
        }
        delete w;
    }

private:
    static constexpr unsigned count = 256;
    struct alignas(64) place {
        std::atomic<desk*> spare{nullptr};
    };

    EDDY_API std::atomic<desk*>& near_to(const void* on_stack, unsigned i) {
        return places_[(scrambled(reinterpret_cast<std::uintptr_t>(on_stack) >> 16) + i) % count].spare;
    }

    place places_[count];
};

EDDY_API inline spare_desks& spares() {
    static spare_desks all;
    return all;
}

/// One evaluation's hold on a desk. It is taken only if it is needed.
class session {
public:
    EDDY_API session() = default;
    session(const session&) = delete;
    session& operator=(const session&) = delete;
    EDDY_API ~session() {
        if (borrowed_ != nullptr) spares().give_back(borrowed_, this);
    }

    EDDY_API desk& space() { return *(borrowed_ != nullptr ? borrowed_ : borrowed_ = spares().take(this)); }

    /// The program for a request. Threads that ask at once may each make it, and get the same.
    EDDY_ON_USE EDDY_APART const program& program_for(const node& field, const request& asked, layout runs_on,
                                                      simd set) {
        static constexpr context plain{};
        const context& q = asked.q != nullptr ? *asked.q : plain;
        const int variant = static_cast<int>(runs_on) | static_cast<int>(set) << 3 | asked.tangents << 6 |
                            int{asked.wide} << 9 | int{asked.slopes} << 10 | int{asked.q == nullptr} << 11;
        const query_key key(q, field.serial << 12 | static_cast<u64>(variant));
        const u64 hash = key.hash();
        growing_list<keyed_program>& kept = field.programs[hash % 8];
        if (const keyed_program* found = kept.find([&](const keyed_program& k) { return k.key.matches(key); }))
            return *found->code;

        const auto made = [&] {
            const auto anew = [&] { return compile(field, asked, runs_on, set); };
            const live_output& output = field.live;
            if (output.programs == nullptr) return anew();
            // What these members of a query do to a recording depends on the values of the live numbers.
            bool by_value = q.displaced || q.shifted || q.measuring || q.footprint.above(0);
            for (const double length : q.period.at) by_value = by_value || length != 0;
            const query_key shared(q, hashed(output.structure, variant, by_value ? output.whole : 0));
            return with_live_numbers(output.programs->find(shared, anew), field);
        };

        // An origin or a footprint may be new each frame, and the field would keep a program for each.
        const bool for_good = asked.q == nullptr || (!q.displaced && !q.footprint.above(0) &&
                                                     field.program_count.load(std::memory_order_relaxed) < 512);
        if (const keyed_program* found = for_good ? nullptr : space().recent.find(key, hash)) return *found->code;
        keyed_program fresh{key, latest_ = made()};
        if (has_complaint()) return *latest_;
        if (for_good) {
            ++field.program_count;
            kept.add(std::move(fresh));
        } else {
            space().recent.keep(fresh);
        }
        return *latest_;
    }

private:
    desk* borrowed_ = nullptr;
    std::shared_ptr<const program> latest_; ///< One whose recording was refused is kept nowhere else.
};

/// A frame that has its program's constants, and no registers yet.
EDDY_API inline void start_frame(frame& f, const program& p) {
    f.code = &p;
    f.pools[constant_pool] = {const_cast<char*>(reinterpret_cast<const char*>(p.constants.begin())),
                              static_cast<unsigned>(p.constant_pitch)};
}

} // namespace eddy::detail::tape
