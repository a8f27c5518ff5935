// Measures how much of a thread's stack some work takes.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <pthread.h>
#include <vector>

namespace support {

/// What job systems give their fibers.
inline constexpr std::ptrdiff_t small_stack = 64 << 10;

/// A thread may be given more than it asks for, so this one's stack is painted to see how much was used.
inline std::ptrdiff_t stack_taken_by(std::function<void()> work) {
    std::vector<char> stack(1 << 20, 'x');
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack.data(), stack.size());
    pthread_t thread{};
    const auto start = [](void* f) -> void* { return (*static_cast<std::function<void()>*>(f))(), nullptr; };
    if (pthread_create(&thread, &attributes, start, &work) != 0) std::abort();
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return stack.end() - std::find_if(stack.begin(), stack.end(), [](char c) { return c != 'x'; });
}

} // namespace support
