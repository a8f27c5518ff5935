// What graphs need from the C++ runtime, and WASI's lacks.

/// The module has one thread, which never ends, so no thread_local is ever destroyed.
extern "C" int __cxa_thread_atexit(void (*)(void*), void*, void*) { return 0; } // NOLINT(readability-identifier-naming)
