// Debian has no package of Microsoft's headers and libraries, so clang-cl borrows MinGW's. This comes before every
// file, and reconciles the two. The symbols, the calling conventions and _MSC_VER are Microsoft's.
#pragma once

#define __STRICT_ANSI__ 1
#include <bits/c++config.h>
#undef _GLIBCXX_EXTERN_TEMPLATE // The compiled library's symbols are in GCC's form, so it can't be linked.

#include <_mingw.h>
#define __MINGW_IMPORT extern

// Clang's <intrin.h> declares _setjmp in Microsoft's way, which MinGW's <setjmp.h> contradicts.
#define _INC_SETJMP
using jmp_buf = int;

#pragma comment(linker, "/alternatename:__chkstk=___chkstk_ms")
