#!/usr/bin/env bash
# headers.sh COMPILER: each header must compile on its own without a warning, with no exceptions or RTTI.
set -euo pipefail
cd "$(dirname "$0")/../../include"
check=("$1" -std=c++20 -fsyntax-only -I. -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fno-exceptions -fno-rtti -x c++ -)
mapfile -t headers < <(find eddy -name '*.hpp')

for header in "${headers[@]}"; do
    "${check[@]}" <<<"#include <$header>"
done

# All must also take the macros of <windows.h>. The standard library comes first, because it may undefine them.
{
    grep -hE '^#include <[a-z_]+>' "${headers[@]}"
    printf '#define %s\n' 'min(a, b) 1 1' 'max(a, b) 1 1' 'near' 'far' 'small char'
    printf '#include <%s>\n' "${headers[@]}"
} | "${check[@]}"
