#!/usr/bin/env bash
# headers.sh COMPILER [--together]: each header must compile on its own without a warning, with no RTTI or exceptions.
# All must compile after the macros of engines and systems, and say in one error that C++17 is too old.
# --together leaves out the first of those, and the C API, which are slow.
set -euo pipefail
cd "$(dirname "$0")/../../include"
compiler=("$1" -std=c++20 -I. -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -fno-rtti)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
source ../tests/project/precompile.sh

# The headers that are compiled once need macros, and those of the C API need exceptions too.
plain=(-fno-exceptions)
for_c=(-DEDDY_COMPILED -DEDDY_COMPILED_GRAPH)
mapfile -t headers < <(find eddy -name '*.hpp' ! -name compiled.hpp ! -path 'eddy/c/*')
mapfile -t c_headers < <(find eddy/c -name '*.hpp' ! -name whole.hpp)

# Prints each header, and the last of $bases that it always includes, directly or not.
with_bases() {
    awk -v bases="$bases" -v wanted="$*" '
        function reach(file,    line, depth, found, n, i) {
            if (file in seen) return
            seen[file]
            while ((getline line < file) > 0) {
                depth += (line ~ /^#if/) - (line ~ /^#endif/)
                if (depth > 0 || line !~ /^#include "/) continue
                found[++n] = file "/../" substr(line, 11, index(substr(line, 11), "\"") - 1)
                while (sub(/[^\/.][^\/]*\/\.\.\//, "", found[n])) {}
            }
            close(file)
            for (i = 1; i <= n; ++i) reach(found[i])
        }
        BEGIN {
            count = split(bases, base)
            for (h = split(wanted, header); h > 0; --h) {
                split("", seen)
                reach(header[h])
                for (b = count; b > 0 && !(("eddy/" base[b]) in seen); --b) {}
                print header[h], (b > 0 ? base[b] : "")
            }
        }'
}

# each_alone FLAGS HEADER...: most of a header's time goes on those that it includes. So a few of them, the $bases, are
# precompiled, each alone. A header starts from one only if it includes that anyway, so it sees nothing more.
each_alone() {
    local flags=$1 base header
    shift
    for base in $bases; do
        echo "#include <eddy/$base>" >"$work/${base//\//_}"
        echo "$flags $work/${base//\//_} -o $work/${base//\//_}.gch"
    done | xargs -P "$(nproc)" -L 1 "${compiler[@]}" "${precompile[@]}"
    with_bases "$@" | while read -r header base; do
        echo "$flags ${base:+-include $work/${base//\//_}} -include $header -x c++ /dev/null"
    done | xargs -P "$(nproc)" -L 1 "${compiler[@]}" -fsyntax-only
}

# after_macros FLAGS HEADER...
after_macros() {
    {
        grep -rhE '^#include <[a-z_]+>' eddy
        echo '#include "../tests/project/host_macros.hpp"'
        printf '#include <%s>\n' "${@:2}"
    } | xargs -a <(echo "$1") "${compiler[@]}" -fsyntax-only -x c++ -
}

if [[ ${2:-} != --together ]]; then
    bases='core/error.hpp core/math.hpp core/field.hpp lanes/dispatch.hpp noise/core.hpp adapt/shaping/pointwise.hpp
        tape/entry.hpp tape/draft.hpp tape/recorded.hpp adapt/any_field.hpp flow/obstacles/members.hpp batch/evaluate.hpp
        graph/call.hpp'
    each_alone "${plain[*]}" "${headers[@]}"
    bases=graph/graph.hpp
    each_alone "${for_c[*]}" "${c_headers[@]}"
    "${compiler[@]}" -fsyntax-only "${plain[@]}" -DEDDY_COMPILED_GRAPH -DEDDY_COMPILED_PART=0 -x c++ - <<<"#include <eddy/graph/compiled.hpp>"
fi
"${compiler[@]}" -fsyntax-only "${plain[@]}" -DEDDY_COMPILED -DEDDY_COMPILED_PART=7 -x c++ - <<<"#include <eddy/compiled.hpp>"

after_macros "${plain[*]}" "${headers[@]}"
# There is no part 0, so this leaves out the kernels and the nodes, which take minutes.
[[ ${2:-} == --together ]] || after_macros -DEDDY_COMPILED_PART=0 eddy/c/whole.hpp

for header in eddy/*.hpp; do
    errors=$("$1" -std=c++17 -fsyntax-only -I. -DEDDY_COMPILED -x c++ - <<<"#include <$header>" 2>&1 | grep ' error: ' || true)
    if [[ $errors != *'eddy needs C++20'* || $errors == *$'\n'* ]]; then
        echo "Under C++17, <$header> should give one error that says what to set. It gave:"
        head -n 5 <<<"$errors"
        exit 1
    fi
done
