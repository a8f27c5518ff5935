// The growing array that tapes and programs are made of.
//
// They have some thirty kinds of item. A std::vector for each would take longer to compile than the code that uses it.
#pragma once

#include "../lanes/compiler.hpp"

#include <cstring>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <utility>

namespace eddy::detail::tape {

/// Moves the first `used` bytes of a series to a new block of `bytes`. All series of plain items share this.
EDDY_APART inline void* moved_to_larger(void* items, std::size_t used, std::size_t bytes) {
    void* larger = ::operator new(bytes);
    if (used > 0) std::memcpy(larger, items, used);
    ::operator delete(items);
    return larger;
}

template <class T>
class series {
public:
    EDDY_API series() {}
    EDDY_API explicit series(int count, const T& each = T{}) { resize(count, each); }
    EDDY_API series(const T* from, int count) { append(from, count); }
    EDDY_API series(std::initializer_list<T> items) : series(items.begin(), static_cast<int>(items.size())) {}
    EDDY_API series(const series& other) : series(other.items_, other.size_) {}
    EDDY_API series(series&& other) noexcept { swap(other); }
    EDDY_API series& operator=(series other) noexcept { return swap(other), *this; }
    EDDY_API ~series() {
        if constexpr (!std::is_trivially_destructible_v<T>) {
            while (size_ > 0) items_[--size_].~T();
        }
        ::operator delete(items_);
    }

    EDDY_API int size() const { return size_; }
    EDDY_API bool empty() const { return size_ == 0; }
    EDDY_API T& operator[](int i) { return items_[i]; }
    EDDY_API const T& operator[](int i) const { return items_[i]; }
    EDDY_API T* begin() { return items_; }
    EDDY_API const T* begin() const { return items_; }
    EDDY_API T* end() { return items_ + size_; }
    EDDY_API const T* end() const { return items_ + size_; }
    EDDY_API T& back() { return items_[size_ - 1]; }

    /// Returns the new item's index.
    EDDY_API int add(T item) {
        if (size_ == room_) reserve(size_ + 8);
        new (items_ + size_) T(std::move(item));
        return size_++;
    }

    /// Only for items that need no destructor.
    EDDY_API T pop() { return items_[--size_]; }

    /// The items must not be this series's own.
    EDDY_APART void append(const T* from, int count) {
        reserve(size_ + count);
        for (int i = 0; i < count; ++i, ++size_) new (items_ + size_) T(from[i]);
    }

    /// It can only grow.
    EDDY_APART void resize(int count, const T& each = T{}) {
        reserve(count);
        for (; size_ < count; ++size_) new (items_ + size_) T(each);
    }

    EDDY_APART void reserve(int count) {
        if (count <= room_) return;
        const int usual = room_ * (room_ < 4096 ? 4 : 2);
        const int room = count > usual ? count : usual;
        const std::size_t bytes = sizeof(T) * static_cast<unsigned>(room);
        if constexpr (std::is_trivially_copyable_v<T>) {
            items_ = static_cast<T*>(moved_to_larger(items_, sizeof(T) * static_cast<unsigned>(size_), bytes));
        } else {
            series larger;
            larger.items_ = static_cast<T*>(::operator new(bytes));
            for (T& item : *this) new (larger.items_ + larger.size_++) T(std::move(item));
            swap(larger);
        }
        room_ = room;
    }

private:
    EDDY_API void swap(series& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(room_, other.room_);
    }

    T* items_ = nullptr;
    int size_ = 0;
    int room_ = 0;
};

/// The items below `count` that the roots need, each after its operands. `operands_of(id, stack)` adds an item's
/// operands to the stack, last first. A tape may be millions deep, so this does not recurse.
template <class Operands>
EDDY_API series<int> in_order(int count, const series<int>& roots, const Operands& operands_of) {
    enum : int { unseen, opened, listed };
    series<int> order;
    series<int> state(count, unseen);
    series<int> stack;
    order.reserve(count);
    stack.reserve(count);
    for (int k = roots.size(); k-- > 0;) stack.add(roots[k]);
    while (!stack.empty()) {
        const int id = stack.back();
        if (state[id] == unseen) {
            state[id] = opened;
            operands_of(id, stack);
        } else if (std::exchange(state[stack.pop()], listed) == opened) {
            order.add(id);
        }
    }
    return order;
}

} // namespace eddy::detail::tape
