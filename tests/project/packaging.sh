#!/usr/bin/env bash
# packaging.sh COMPILER: builds and runs a user's program in each way of getting eddy, outside the checkout.
set -euo pipefail
export CXX=$1 CMAKE_GENERATOR=Ninja
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE

# The copy has no tests, examples or benchmarks, so a consumer cannot be depending on them.
mkdir eddy
cp -r "$root"/{CMakeLists.txt,LICENSE,include,scripts} eddy
cp -r "$root/tests/project/consumer" .
git -C eddy init -q -b main
git -C eddy add .
git -C eddy -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -q -m copy

# An installed tree must work after it is moved.
cmake -S eddy -B installing
cmake --install installing --prefix "$work/first"
mv first prefix

with_cmake() {
    cmake -S consumer -B "$1" -DWAY="$1" "$2"
    cmake --build "$1"
    "$1/game"
}
with_cmake subdirectory -DEDDY="$work/eddy"
with_cmake fetch -DEDDY="file://$work/eddy"
with_cmake package -DCMAKE_PREFIX_PATH="$work/prefix"

# Building the compiled library again would take a minute, so this only checks that its sources would be built.
cmake --build package --target editor -- -n | grep part8

# The same goes for the C API, in a project that is written in C. Its own file must get none of eddy's flags.
c_project() {
    cmake -S "$root/tests/c/consumer" -B "$@"
    ninja -C "$1" -t commands >commands
    grep 'eddy_c/c.cpp$' commands | grep -q EDDY_COMPILED_GRAPH
    grep -q 'static_game.*libeddy_c.a.*libeddy_graph.a.*libeddy_compiled.a' commands
    [[ $(uname) != Linux ]] || test -f "$(grep -o -- '--version-script=[^ ]*' commands | cut -d = -f 2)"
    if grep 'game.c$' commands | grep -e EDDY_ -e '++20'; then exit 1; fi
    ninja -C "$1" CMakeFiles/{static,shared}_game.dir/game.c.o
}
c_project c_subdirectory -DEDDY="$work/eddy"
c_project c_package -DCMAKE_PREFIX_PATH="$work/prefix"

# The vcpkg port has to state the version itself.
grep "\"version\": \"$(PKG_CONFIG_PATH=prefix/share/pkgconfig pkg-config --modversion eddy)\"" "$root/ports/eddy/vcpkg.json"

read -ra flags < <(PKG_CONFIG_PATH=prefix/share/pkgconfig pkg-config --cflags eddy)
"$CXX" "${flags[@]}" consumer/game.cpp -o game
./game

# With the headers copied, and no exceptions: a bad option prints its message and aborts.
cp -r eddy/include copied
"$CXX" -std=c++20 -fno-exceptions -fno-rtti -Icopied consumer/game.cpp -o game
./game
if ./game no-octaves 2>message; then exit 1; fi
grep 'octaves must be from 1 to 32, but is 0' message
