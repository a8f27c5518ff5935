#!/usr/bin/env bash
# misuse.sh COMPILER: each case in misuse.cpp must fail to compile, with few errors, of which the first names the cause.
# A batch may say it once for each instruction set.
cd "$(dirname "$0")" || exit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
compiler=("$1" -std=c++20 -I../../include)
source ./precompile.sh
echo '#include <eddy/eddy.hpp>' >"$work/all.hpp"
"${compiler[@]}" "${precompile[@]}" "$work/all.hpp" -o "$work/all.hpp.gch" || exit

failed=0
while read -r number cause; do
    output=$("${compiler[@]}" -include "$work/all.hpp" -fsyntax-only -DCASE="$number" misuse.cpp 2>&1)
    errors=$(grep -c 'error:' <<<"$output")
    up_to_second_error=$(awk '/error:/ && ++seen == 2 { exit } 1' <<<"$output")
    if ((errors < 1 || errors > 4)) || [[ $up_to_second_error != *"$cause"* ]]; then
        echo "Case $number should say \"$cause\". It gave $errors errors:"
        grep 'error:' <<<"$output" | cut -c 1-250 | head -n 5
        failed=1
    fi
done < <(sed -n 's|^#.*if CASE == \([0-9]*\) *// |\1 |p' misuse.cpp)
exit $failed
