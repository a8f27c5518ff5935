cmake_minimum_required(VERSION 3.21)
project(eddy VERSION 2.0.0 DESCRIPTION "Procedural noise for game engines" LANGUAGES CXX)

option(EDDY_TESTS "Build the tests" OFF)
option(EDDY_EXAMPLES "Build the examples and eddy-bake" OFF)
option(EDDY_BENCH "Build the benchmarks" OFF)
option(EDDY_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)

add_library(eddy INTERFACE)
add_library(eddy::eddy ALIAS eddy)
target_compile_features(eddy INTERFACE cxx_std_20)
target_include_directories(eddy INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

include(scripts/cmake/compiled.cmake)

if(EDDY_INSTALL)
    include(scripts/cmake/install.cmake)
endif()

if(EDDY_TESTS OR EDDY_EXAMPLES OR EDDY_BENCH)
    include(scripts/cmake/develop.cmake)
endif()
if(EDDY_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(EDDY_EXAMPLES)
    add_subdirectory(examples)
    add_subdirectory(tools)
endif()
if(EDDY_BENCH)
    add_subdirectory(bench)
endif()
