// The macros that engines and systems define with ordinary names. Most expand to nonsense here, so that any use
// fails. Include the standard library first, because it may undefine them, and its own code is not ours to test.
#pragma once

#if defined(_WIN32)
#include <windows.h>
#else
#define min(a, b) 1 1
#define max(a, b) 1 1
#define near
#define far
#define pascal
#define small char
#define hyper long
#define interface struct
#define IN
#define OUT
#define CONST const
#define ERROR 0
#endif

#if __has_include(<X11/Xlib.h>)
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#endif

// Unreal.
#define check(...) 1 1
#define checkf(...) 1 1
#define verify(...) 1 1
#define verifyf(...) 1 1
#define ensure(...) 1 1
#define unimplemented(...) 1 1
#define PI 1 1
#define DELTA 1 1
#define INDEX_NONE 1 1

// Apple's AssertMacros.h, besides check and verify.
#define require(...) 1 1
#define require_action(...) 1 1
#define require_noerr(...) 1 1
#define require_quiet(...) 1 1
#define require_string(...) 1 1
#define check_string(...) 1 1
#define verify_action(...) 1 1

// Objective-C, which comes with them.
#define nil 1 1
#define YES 1 1
#define NO 1 1

// Qt.
#define signals 1 1
#define slots 1 1
#define emit 1 1
#define foreach 1 1
#define forever 1 1
