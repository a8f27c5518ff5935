add_subdirectory(playground)
if(EDDY_TESTS AND UNIX)
    add_test(NAME tools-public COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/tests/public.sh)
endif()

find_package(CLI11 CONFIG QUIET)
find_package(PNG QUIET)
set(CMAKE_MESSAGE_LOG_LEVEL NOTICE) # Debian's Imath reports at length on Python bindings that we don't use.
find_package(OpenEXR 3 CONFIG QUIET)
unset(CMAKE_MESSAGE_LOG_LEVEL)
if(NOT (CLI11_FOUND AND PNG_FOUND AND OpenEXR_FOUND))
    message(STATUS "eddy-bake is left out. It needs CLI11, libpng and OpenEXR 3: see docs/bake.md")
    return()
endif()

# As one file, they take the compiler and the linter half as long. The last brings the macros of <windows.h>.
set(sources
    common/shorthand.cpp common/text.cpp
    bake/bake.cpp bake/command_line.cpp bake/formats.cpp bake/graph_source.cpp bake/grid_options.cpp
    bake/replacement.cpp bake/sampler.cpp bake/system.cpp)
list(TRANSFORM sources REPLACE ".+" "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n")
string(JOIN "" includes ${sources})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/joined/bake.cpp CONTENT "${includes}" @ONLY)

eddy_program(eddy-bake ${PROJECT_BINARY_DIR}/joined/bake.cpp)
target_link_libraries(eddy-bake PRIVATE eddy::graph CLI11::CLI11 PNG::PNG OpenEXR::OpenEXR)
target_compile_definitions(eddy-bake PRIVATE EDDY_BAKE_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
    # The first keeps a file's integers the same on every processor, and the second lets GCC clamp in SIMD.
    target_compile_options(eddy-bake PRIVATE -ffp-contract=off -fno-trapping-math)
endif()
if(MINGW)
    target_link_options(eddy-bake PRIVATE -municode) # It starts at wmain.
endif()
if(EDDY_INSTALL)
    # The headers can still be installed from a tree where it is not built.
    install(TARGETS eddy-bake RUNTIME COMPONENT bake OPTIONAL)
endif()

if(EDDY_TESTS)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    eddy_program(bake-oracle tests/oracle.cpp)
    add_test(NAME bake COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/tests/bake.py
        $<TARGET_FILE:eddy-bake> $<TARGET_FILE:bake-oracle>)
endif()
