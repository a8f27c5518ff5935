if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/playground/CMakeLists.txt)
    add_subdirectory(playground)
endif()

find_package(CLI11 CONFIG QUIET)
find_package(PNG QUIET)
set(CMAKE_MESSAGE_LOG_LEVEL NOTICE) # Debian's Imath reports at length on Python bindings that we don't use.
find_package(OpenEXR 3 CONFIG QUIET)
unset(CMAKE_MESSAGE_LOG_LEVEL)
if(NOT (UNIX AND CLI11_FOUND AND PNG_FOUND AND OpenEXR_FOUND))
    message(STATUS "eddy-bake is left out. It needs a POSIX system with CLI11, libpng and OpenEXR 3: see docs/bake.md")
    return()
endif()

eddy_program(eddy-bake
    common/field.cpp common/choices.cpp common/text.cpp
    bake/sampler.cpp bake/command_line.cpp bake/formats.cpp bake/main.cpp bake/replacement.cpp)
target_link_libraries(eddy-bake PRIVATE eddy::compiled CLI11::CLI11 PNG::PNG OpenEXR::OpenEXR)
target_compile_definitions(eddy-bake PRIVATE EDDY_BAKE_VERSION="${PROJECT_VERSION}")

if(EDDY_TESTS)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    eddy_program(bake-oracle tests/oracle.cpp)
    add_test(NAME bake COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/tests/bake.py
        $<TARGET_FILE:eddy-bake> $<TARGET_FILE:bake-oracle>)
endif()
