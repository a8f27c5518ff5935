# The platforms that .ci/run can't reach. Each builds tests/project/platform, which checks the pinned values.
name: platforms
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read

jobs:
  same-bits:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: MSVC, os: windows-2022, configure: "", flags: "" }
          - { name: MSVC with fast maths, os: windows-2022, configure: "", flags: "/fp:fast /arch:AVX2" }
          - { name: clang-cl with fast maths, os: windows-2022, configure: "-T ClangCL", flags: "/fp:fast" }
          - { name: macOS on Arm, os: macos-15, configure: "-DCMAKE_OSX_DEPLOYMENT_TARGET=11", flags: "-ffast-math" }
    env:
      CXXFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - run: cmake -S tests/project/platform -B build -DCMAKE_BUILD_TYPE=Release ${{ matrix.configure }}
      - run: cmake --build build --config Release --parallel 3
      - run: ctest --test-dir build --build-config Release --output-on-failure
