// The few functions of the C++ library that a program built with microsoft_abi.hpp needs at link time.
#if defined(_MSC_VER)
#include <cstdlib>
#include <malloc.h>
#include <new>

extern "C" int _fltused = 0;

void* operator new(std::size_t size) { return std::malloc(size); }
void* operator new(std::size_t size, std::align_val_t to) {
    return _aligned_malloc(size, static_cast<std::size_t>(to));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { _aligned_free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { _aligned_free(memory); }

// std::make_shared names a type_info, and reads only its address.
extern const void* const type_info_table __asm__("??_7type_info@@6B@") = nullptr;

namespace std {
void __throw_bad_alloc() { abort(); }
void __throw_bad_array_new_length() { abort(); }
void __throw_length_error(const char*) { abort(); }
void __throw_logic_error(const char*) { abort(); }
void __throw_out_of_range_fmt(const char*, ...) { abort(); }
} // namespace std
#endif
