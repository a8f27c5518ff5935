// A value that a field works out when it is first evaluated, because only then is the point's dimension known.
#pragma once

#include "error.hpp"

#include <atomic>
#include <type_traits>

namespace eddy::detail {

/// Keeps what `find()` returns. `find` must always give the same result, so threads that ask at once need no lock:
/// each finds the value, and the first to finish stores it. A constant expression stores nothing, and nothing is
/// stored after a `complaint`.
template <class T>
    requires std::is_trivially_copyable_v<T>
class once {
public:
    EDDY_API constexpr once() {}
    EDDY_API constexpr once(const once& other) { take(other); }
    EDDY_API constexpr once& operator=(const once& other) {
        if (this != &other) take(other);
        return *this;
    }

    template <class Find>
    EDDY_INLINE constexpr T get(const Find& find) const {
        if (std::is_constant_evaluated()) return find();
        return state_.load(std::memory_order_acquire) == ready ? value_ : kept(find);
    }

    /// The value where it is kept, or null if it is not there yet. This spares a large one its copy.
    EDDY_INLINE constexpr const T* find() const {
        return !std::is_constant_evaluated() && state_.load(std::memory_order_acquire) == ready ? &value_ : nullptr;
    }

private:
    enum stage { empty, writing, ready };

    template <class Find>
    EDDY_APART T kept(const Find& find) const {
        const T found = find();
        stage expected = empty;
        if (!has_complaint() && state_.compare_exchange_strong(expected, writing)) {
            value_ = found;
            state_.store(ready, std::memory_order_release);
        }
        return found;
    }

    EDDY_API constexpr void take(const once& other) {
        if (std::is_constant_evaluated()) return;
        const bool known = other.state_.load(std::memory_order_acquire) == ready;
        if (known) value_ = other.value_;
        state_.store(known ? ready : empty, std::memory_order_release);
    }

    mutable std::atomic<stage> state_{empty};
    mutable T value_{};
};

} // namespace eddy::detail
