// Keeps programs that are likely to be wanted again, but that no one node owns.
#pragma once

#include "node.hpp"

#include <atomic>
#include <memory>
#include <utility>

namespace eddy::detail::tape {

/// Up to 256 programs, for one thread at a time.
class recent_programs {
public:
    EDDY_API recent_programs() {}

    EDDY_API const keyed_program* find(const query_key& key, u64 hash) const {
        for (int i = 0; i < hashes_.size(); ++i) {
            if (hashes_[i] == hash && kept_[i].key.matches(key)) return &kept_[i];
        }
        return nullptr;
    }

    /// `fresh` is left with the one that made room for it, if any did. That is chosen at random, because a cycle
    /// through too many would always want the oldest next.
    EDDY_RARE void keep(keyed_program& fresh) {
        const int place = kept_.size() < 256 ? kept_.add(fresh) : static_cast<int>(scrambled(++evictions_) % 256);
        hashes_.resize(kept_.size());
        hashes_[place] = fresh.key.hash();
        std::swap(kept_[place], fresh);
    }

private:
    series<keyed_program> kept_;
    series<u64> hashes_;
    u64 evictions_ = 0;
};

/// The programs that all versions of one graph share. See live.hpp.
class program_cache {
public:
    EDDY_API program_cache() {}

    /// The program that has this key, or else what `make()` gives. That is kept, unless it was refused. Threads that
    /// ask at once may each make it.
    template <class Make>
    EDDY_API std::shared_ptr<const program> find(const query_key& key, const Make& make) {
        if (const lock alone(held_); const keyed_program* found = programs_.find(key, key.hash())) return found->code;
        std::shared_ptr<const program> code = make();
        keyed_program fresh{key, code};
        if (const lock alone(held_); !has_complaint()) programs_.keep(fresh);
        return code;
    }

    EDDY_APART void clear() {
        recent_programs dropped;
        const lock alone(held_);
        std::swap(dropped, programs_);
    }

private:
    /// It is held for one search, and no program is destroyed under it. Not every standard library has a std::mutex.
    struct lock {
        std::atomic<bool>& held;

        EDDY_API explicit lock(std::atomic<bool>& flag) : held(flag) {
            while (held.exchange(true, std::memory_order_acquire)) {
            }
        }
        lock(const lock&) = delete;
        EDDY_API ~lock() { held.store(false, std::memory_order_release); }
    };

    std::atomic<bool> held_{false};
    recent_programs programs_;
};

} // namespace eddy::detail::tape
