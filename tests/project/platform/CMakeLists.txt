# Checks eddy on a new platform, with nothing but CMake and a compiler. The GitHub workflow builds this.
cmake_minimum_required(VERSION 3.21)
project(platform CXX)
enable_testing()

add_subdirectory(../../.. eddy)
find_package(Threads REQUIRED)
link_libraries(eddy::eddy Threads::Threads)
add_compile_options($<$<BOOL:${MSVC}>:/bigobj>)

add_executable(hold ../../same_bits/hold.cpp)
add_test(NAME hold COMMAND hold)

add_executable(after_macros ../after_macros.cpp)
add_test(NAME after_macros COMMAND after_macros)

# The last line is a digest of all the others.
add_executable(digest ../../same_bits/digest.cpp)
add_test(NAME digest COMMAND digest)
file(STRINGS ../../same_bits/digests.txt pinned REGEX " all$")
set_tests_properties(digest PROPERTIES PASS_REGULAR_EXPRESSION "${pinned}" FAIL_REGULAR_EXPRESSION "differs")
