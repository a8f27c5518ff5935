# What the tests, examples and benchmarks share. None of it reaches a user of eddy::eddy.
include(FetchContent)
find_package(Threads REQUIRED)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

option(EDDY_WERROR "Treat warnings as errors" OFF)
set(eddy_warnings -Wall -Wextra -Wpedantic -Wconversion -Wshadow)

function(eddy_warn target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE ${eddy_warnings} $<$<BOOL:${EDDY_WERROR}>:-Werror>)
    endif()
endfunction()

# Unoptimised programs have a great many symbols, which these linkers get through several times as fast.
if(EDDY_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    include(CheckLinkerFlag)
    foreach(linker IN ITEMS lld gold)
        check_linker_flag(CXX -fuse-ld=${linker} EDDY_HAS_${linker})
        if(EDDY_HAS_${linker})
            add_link_options($<$<LINK_LANGUAGE:CXX>:-fuse-ld=${linker}>)
            break()
        endif()
    endforeach()
endif()

# An executable that uses eddy and threads, with our warnings. Programs land side by side in bin/.
function(eddy_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE eddy::eddy Threads::Threads)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    eddy_warn(${name})
endfunction()

# Joins source files into one, each in a namespace of its own, and sets `result` to it. They then share the parsing of
# eddy and its instantiations, which halves the time that the compiler and the linter take.
function(eddy_join result name)
    set(includes)
    set(bodies)
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET source STEM stem)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
        file(STRINGS ${source} lines REGEX "^#include")
        list(TRANSFORM lines REPLACE "\"(.*)\"" "\"${folder}/\\1\"")
        list(APPEND includes ${lines})
        string(APPEND bodies "namespace in_${stem} {\n#include \"${source}\"\n}\n")
    endforeach()
    list(JOIN includes "\n" includes)
    set(${result} ${PROJECT_BINARY_DIR}/joined/${name}.cpp PARENT_SCOPE)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/joined/${name}.cpp CONTENT "${includes}\n${bodies}" @ONLY)
endfunction()

# For a program that would run too long without optimisation, whatever the build type.
function(eddy_optimise name)
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE -O2)
    endif()
endfunction()

# The installed package if there is one, and otherwise a pinned release.
macro(eddy_dependency name repository tag)
    find_package(${name} CONFIG QUIET)
    if(NOT ${name}_FOUND)
        message(STATUS "${name} is not installed. Fetching ${tag} from ${repository}")
        if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.25)
            set(as_system SYSTEM)
        endif()
        # SYSTEM comes first, because CMake 3.25.1 would read it as part of the tag.
        FetchContent_Declare(${name} ${as_system} GIT_REPOSITORY ${repository} GIT_TAG ${tag})
        FetchContent_MakeAvailable(${name})
    endif()
endmacro()

set(GLM_BUILD_LIBRARY OFF CACHE BOOL "Use glm as headers alone")
eddy_dependency(glm https://github.com/g-truc/glm.git 1.0.1)

# stb has neither a CMake package nor releases.
if(EDDY_EXAMPLES OR EDDY_BENCH)
    find_path(EDDY_STB_DIR stb_image_write.h PATH_SUFFIXES stb)
    if(NOT EDDY_STB_DIR)
        FetchContent_Declare(stb GIT_REPOSITORY https://github.com/nothings/stb.git GIT_TAG 31c1ad37456438565541f4919958214b6e762fb4)
        FetchContent_MakeAvailable(stb)
        set(EDDY_STB_DIR ${stb_SOURCE_DIR})
    endif()
    add_library(eddy_stb INTERFACE)
    target_include_directories(eddy_stb SYSTEM INTERFACE ${EDDY_STB_DIR})
endif()

# Runs shaders with no window.
find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
if(OpenGL_EGL_FOUND AND OpenGL_OpenGL_FOUND)
    add_library(eddy_gl STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/engine/gl.cpp)
    target_include_directories(eddy_gl PUBLIC ${PROJECT_SOURCE_DIR}/examples/engine)
    target_link_libraries(eddy_gl PRIVATE eddy::eddy OpenGL::OpenGL OpenGL::EGL)
    eddy_warn(eddy_gl)
endif()
