// A list that threads read and add to with no lock. Nothing is removed until it is destroyed.
#pragma once

#include "../lanes/compiler.hpp"

#include <atomic>
#include <utility>

namespace eddy::detail {

template <class T>
class growing_list {
public:
    EDDY_API growing_list() = default;
    growing_list(const growing_list&) = delete;
    growing_list& operator=(const growing_list&) = delete;
    EDDY_API ~growing_list() {
        for (link* l = first_.load(); l != nullptr;) delete std::exchange(l, l->next);
    }

    template <class Matches>
    EDDY_API const T* find(const Matches& matches) const {
        for (const link* l = first_.load(std::memory_order_acquire); l != nullptr; l = l->next) {
            if (matches(l->item)) return &l->item;
        }
        return nullptr;
    }

    EDDY_API const T& add(T item) {
        link* l = new link{std::move(item), first_.load()};
        while (!first_.compare_exchange_weak(l->next, l)) {
        }
        return l->item;
    }

private:
    struct link {
        T item;
        link* next;
    };
    std::atomic<link*> first_{nullptr};
};

} // namespace eddy::detail
