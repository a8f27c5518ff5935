#!/usr/bin/env bash
# headers.sh COMPILER [--together]: each header must compile on its own without a warning, with no exceptions or RTTI.
# All must compile after the macros of engines and systems, and say in one error that C++17 is too old.
# --together leaves out the first of those, which is slow.
set -euo pipefail
cd "$(dirname "$0")/../../include"
check=("$1" -std=c++20 -fsyntax-only -I. -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fno-exceptions -fno-rtti -x c++ -)
mapfile -t headers < <(find eddy -name '*.hpp' ! -name compiled.hpp)

[[ ${2:-} == --together ]] ||
    printf '%s\n' "${headers[@]}" | xargs -P "$(nproc)" -I{} "${check[@]}" -include {} # Each gets an empty input.
"${check[@]}" -DEDDY_COMPILED -DEDDY_COMPILED_PART=7 <<<"#include <eddy/compiled.hpp>"

{
    grep -hE '^#include <[a-z_]+>' "${headers[@]}"
    echo '#include "../tests/project/host_macros.hpp"'
    printf '#include <%s>\n' "${headers[@]}"
} | "${check[@]}"

for header in eddy/*.hpp; do
    errors=$("$1" -std=c++17 -fsyntax-only -I. -DEDDY_COMPILED -x c++ - <<<"#include <$header>" 2>&1 | grep ' error: ' || true)
    if [[ $errors != *'eddy needs C++20'* || $errors == *$'\n'* ]]; then
        echo "Under C++17, <$header> should give one error that says what to set. It gave:"
        head -n 5 <<<"$errors"
        exit 1
    fi
done
