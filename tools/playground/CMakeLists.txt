# scripts/playground builds these for WebAssembly. The target gives editors and clang-tidy their flags.
add_library(playground-sources OBJECT EXCLUDE_FROM_ALL module/exports.cpp module/description.cpp tests/oracle.cpp)
target_link_libraries(playground-sources PRIVATE eddy::graph)
