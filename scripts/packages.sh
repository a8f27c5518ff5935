# Sourced by the other scripts. It moves to the project's root, and defines `need` and `cores`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
cores=$(getconf _NPROCESSORS_ONLN)

# Installs those of the named Debian packages that are missing, and says so.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get, so nothing is installed. On Debian this step needs: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing packages: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# What configuring either preset needs.
build_packages=(g++ cmake ninja-build git libglm-dev libstb-dev libbenchmark-dev)

# What the tests need besides. Without one of the last five groups, CMake leaves its programs out and says so.
test_packages=(
    catch2 pkg-config locales mono-mcs mono-runtime
    libtbb-dev
    libeigen3-dev libbullet-dev libogre-1.12-dev libx11-dev xvfb xauth libglx-mesa0
    libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri
    glslang-tools libvulkan-dev mesa-vulkan-drivers chromium
    libcli11-dev libpng-dev libopenexr-dev python3
)
command -v node >/dev/null || test_packages+=(nodejs)

lint_packages=(clang-format-19 clang-tidy-19 clang-tools-19 pyflakes3)
wasm_packages=(clang-19 lld-19 libc++-19-dev-wasm32 libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32 wasi-libc)
