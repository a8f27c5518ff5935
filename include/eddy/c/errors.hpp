// Turns refusals into the C API's statuses, and keeps their messages.
#pragma once

#include "../core/error.hpp"
#include "../eddy.h"

#if !defined(EDDY_EXCEPTIONS)
#error "eddy: the C API is built with exceptions, which it turns into errors. The code that calls it needs none"
#endif

#include <new>
#include <string_view>

namespace eddy::detail::c {

/// It has a fixed size, so that keeping a message can't fail, and a thread has nothing to destroy.
inline thread_local char last_error[1024] = "";

EDDY_APART inline eddy_status failed(eddy_status status, std::string_view message) noexcept {
    last_error[message.copy(last_error, sizeof last_error - 1)] = '\0';
    return status;
}

/// The status for the exception that is being handled.
EDDY_APART inline eddy_status caught() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return failed(EDDY_OUT_OF_MEMORY, "eddy: there is not enough memory");
    } catch (const std::exception& error) {
        return failed(EDDY_REFUSED, error.what());
    } catch (...) {
        return failed(EDDY_REFUSED, "eddy: an exception was thrown");
    }
}

template <std::invocable Work>
EDDY_API eddy_status guarded(const Work& work) noexcept {
    try {
        work();
        return EDDY_OK;
    } catch (...) {
        return caught();
    }
}

[[noreturn]] EDDY_APART inline void refuse_null(const char* name) { refuse(std::string("eddy: ") + name + " is null"); }

/// The pointer, which must not be null.
template <class T>
EDDY_API T* given(T* pointer, const char* name) {
    if (pointer == nullptr) refuse_null(name);
    return pointer;
}

} // namespace eddy::detail::c
