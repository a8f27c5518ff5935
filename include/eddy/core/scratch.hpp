// Working memory for the grid path.
#pragma once

#include "../lanes/compiler.hpp"

#include <concepts>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>

#if defined(__SANITIZE_ADDRESS__)
#define EDDY_SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define EDDY_SANITIZED 1
#endif
#endif

namespace eddy::detail {

/// Under AddressSanitizer, this fills memory that is about to be used again with NaN, in either precision. A read of
/// what nothing has written then shows in the results. The sanitizer's own marks would raise false alarms where only
/// some of a program's files have it.
EDDY_INLINE inline void poison([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(EDDY_SANITIZED)
    if (bytes > 0) std::memset(memory, 0xFF, bytes);
#endif
}

/// A chain of blocks that grows on demand. One `evaluate` owns it and reuses it for every slab.
class arena {
public:
    EDDY_API arena() = default;
    /// Its first block is this memory, which stays the caller's.
    EDDY_API arena(void* lent, std::size_t bytes) {
        if (std::align(alignof(block), sizeof(block), lent, bytes) != nullptr)
            head_.next = new (lent) block{nullptr, bytes - sizeof(block), true};
    }
    arena(const arena&) = delete;
    arena& operator=(const arena&) = delete;
    EDDY_API ~arena() { shrink_to(0); }

    /// Frees the blocks that take it past this size.
    EDDY_API void shrink_to(std::size_t bytes) {
        block* last = &head_;
        for (; last->next != nullptr && last->next->size <= bytes; last = last->next) bytes -= last->next->size;
        while (block* spare = last->next) {
            last->next = spare->next;
            if (!spare->lent) ::operator delete(spare, std::align_val_t{alignof(block)});
        }
    }

private:
    friend class scratch;

    /// A header that its bytes follow. It is aligned for the widest pack.
    struct alignas(64) block {
        block* next = nullptr;
        std::size_t size = 0;
        bool lent = false;
    };
    block head_{};
};

/// A position in an arena. Memory taken through a copy is free again once that copy is dropped.
class scratch {
public:
    EDDY_INLINE explicit scratch(arena& owner) : block_(&owner.head_) {}

    /// Room for `count` uninitialised values.
    template <class T, std::integral Count>
    EDDY_INLINE T* take(Count count) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the values may be pointers.
        const std::size_t bytes = (sizeof(T) * static_cast<std::size_t>(count) + 63) / 64 * 64;
        if (used_ + bytes > block_->size) {
            block_ = block_after(block_, bytes);
            used_ = 0;
        }
        void* taken = reinterpret_cast<char*>(block_ + 1) + used_;
        used_ += bytes;
        poison(taken, bytes);
        return static_cast<T*>(taken);
    }

private:
    EDDY_APART static arena::block* block_after(arena::block* current, std::size_t bytes) {
        if (current->next == nullptr || current->next->size < bytes) {
            // The first block holds all that a plain fractal needs. Growing fourfold keeps the blocks few, so
            // that malloc keeps them for the next grid and does not hand them back to the system. Four times a large
            // block would go unused.
            constexpr std::size_t first = 640 << 10;
            const bool grows = current->size > 0 && current->size <= 4 * first && !current->lent;
            const std::size_t usual = grows ? 4 * current->size : first;
            const std::size_t size = bytes > usual ? bytes : usual;
            void* memory = ::operator new(sizeof(arena::block) + size, std::align_val_t{alignof(arena::block)});
            poison(memory, sizeof(arena::block) + size);
            current->next = new (memory) arena::block{current->next, size};
        }
        return current->next;
    }

    arena::block* block_;
    std::size_t used_ = 0;
};

} // namespace eddy::detail
