// The programs that all versions of one graph share. See live.hpp.
#pragma once

#include "index.hpp"

#include <atomic>
#include <memory>
#include <utility>

namespace eddy::detail::tape {

struct program;

class program_cache {
public:
    EDDY_API program_cache() {}

    /// The program that has this key, or else what `make()` gives. That is kept, unless it was refused. Threads that
    /// ask at once may each make it.
    template <class Make>
    EDDY_API std::shared_ptr<const program> find(const query_key& key, const Make& make) {
        std::shared_ptr<const program> code;
        if (look_up(key, code)) return code;
        code = make();
        if (!has_complaint()) keep({key, code, 0});
        return code;
    }

    EDDY_APART void clear() {
        series<entry> dropped;
        const lock alone(held_);
        std::swap(dropped, entries_);
    }

private:
    static constexpr int room = 256;

    struct entry {
        query_key key;
        std::shared_ptr<const program> code;
        u64 last_use;
    };

    /// It is held for one search of the list. Not every standard library has a std::mutex.
    struct lock {
        std::atomic<bool>& held;

        EDDY_API explicit lock(std::atomic<bool>& flag) : held(flag) {
            while (held.exchange(true, std::memory_order_acquire)) {
            }
        }
        lock(const lock&) = delete;
        EDDY_API ~lock() { held.store(false, std::memory_order_release); }
    };

    EDDY_APART bool look_up(const query_key& key, std::shared_ptr<const program>& code) {
        const lock alone(held_);
        for (entry& e : entries_) {
            if (!e.key.matches(key)) continue;
            e.last_use = ++uses_;
            code = e.code;
            return true;
        }
        return false;
    }

    /// The one that has waited longest makes room.
    EDDY_APART void keep(entry fresh) {
        const lock alone(held_);
        fresh.last_use = ++uses_;
        if (entries_.size() < room) return static_cast<void>(entries_.add(std::move(fresh)));
        entry* oldest = entries_.begin();
        for (entry& e : entries_) oldest = e.last_use < oldest->last_use ? &e : oldest;
        std::swap(*oldest, fresh);
    }

    std::atomic<bool> held_{false};
    series<entry> entries_;
    u64 uses_ = 0;
};

} // namespace eddy::detail::tape
