option(EDDY_SANITIZE "Build the unit tests with ASan and UBSan, and the thread test with TSan" OFF)

eddy_dependency(Catch2 https://github.com/catchorg/Catch2.git v3.7.1)
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
    add_library(eddy_catch STATIC support/catch2_main.cpp)
    target_link_libraries(eddy_catch PUBLIC Catch2::Catch2 eddy::eddy)
    target_compile_definitions(eddy_catch PUBLIC EDDY_CATCH_VERSION=2)
else()
    add_library(eddy_catch INTERFACE)
    target_link_libraries(eddy_catch INTERFACE Catch2::Catch2WithMain)
    target_compile_definitions(eddy_catch INTERFACE EDDY_CATCH_VERSION=3)
endif()

function(eddy_test name)
    eddy_program(test-${name} ${ARGN})
    target_link_libraries(test-${name} PRIVATE eddy_catch glm::glm)
    add_test(NAME ${name} COMMAND test-${name})
endfunction()

# With the compiled library, any_field's kernels are optimised and compiled once.
function(eddy_compiled_test name)
    eddy_test(${name} ${ARGN})
    target_link_libraries(test-${name} PRIVATE eddy::compiled)
endfunction()

function(eddy_sanitize name sanitizers)
    if(EDDY_SANITIZE)
        target_compile_options(test-${name} PRIVATE -fsanitize=${sanitizers} -fno-sanitize-recover=all)
        target_link_options(test-${name} PRIVATE -fsanitize=${sanitizers})
    endif()
endfunction()

# Every file in the folders, except for those that are named below.
function(eddy_join_folders result name)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    list(FILTER sources EXCLUDE REGEX "/(call|features|quality|peaks|isotropic|cellular|evenness|memory|parallel)\\.cpp$")
    eddy_join(joined ${name} ${sources})
    set(${result} ${joined} PARENT_SCOPE)
endfunction()

foreach(folders IN ITEMS "core;lanes;noise;region;shader" adapt batch flow)
    list(GET folders 0 name)
    eddy_join_folders(joined ${name} ${folders})
    eddy_test(${name} ${joined})
    eddy_sanitize(${name} address,undefined,float-cast-overflow)
endforeach()

# These, and tape/features.cpp, specialise eddy's traits, so they can't be joined.
target_sources(test-core PRIVATE core/call.cpp)
eddy_test(engines engines/buffers.cpp engines/portability.cpp engines/vectors.cpp)
eddy_sanitize(engines address,undefined,float-cast-overflow)

add_library(eddy_random_fields OBJECT support/random_fields.cpp)
target_link_libraries(eddy_random_fields PRIVATE eddy_catch eddy::compiled)
foreach(name IN ITEMS properties tape)
    eddy_join_folders(joined ${name} ${name})
    eddy_compiled_test(${name} ${joined})
    target_link_libraries(test-${name} PRIVATE eddy_random_fields)
endforeach()
target_sources(test-tape PRIVATE tape/features.cpp)
add_library(eddy_pipeline OBJECT support/pipeline.cpp)
target_link_libraries(eddy_pipeline PRIVATE eddy::compiled)
target_link_libraries(test-tape PRIVATE eddy_pipeline)

find_package(Eigen3 CONFIG QUIET)
find_package(Bullet QUIET)
find_package(OGRE 1.12 CONFIG QUIET)
if(Eigen3_FOUND AND BULLET_FOUND AND OGRE_FOUND)
    target_sources(test-engines PRIVATE engines/libraries.cpp)
    target_include_directories(test-engines SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(test-engines PRIVATE Eigen3::Eigen OgreMain)
else()
    message(STATUS "Eigen, Bullet or Ogre is not installed, so their vectors are not tested")
endif()

# Statistics and searches take millions of samples.
eddy_join(joined quality noise/quality.cpp noise/peaks.cpp noise/isotropic.cpp noise/cellular.cpp flow/evenness.cpp)
eddy_test(quality ${joined})
eddy_optimise(test-quality)

# It replaces operator new, as the sanitizers do.
eddy_compiled_test(memory batch/memory.cpp)

eddy_test(threads batch/parallel.cpp)
eddy_sanitize(threads thread)

add_subdirectory(shader)

# The pinned values. scripts/same-bits checks them with other compilers and flags.
eddy_program(digest same_bits/digest.cpp)
add_test(NAME digests COMMAND sh -c "\"$0\" | diff - \"$1\"" $<TARGET_FILE:digest> ${CMAKE_CURRENT_SOURCE_DIR}/same_bits/digests.txt)

# What scripts/test runs without --all.
add_custom_target(quick DEPENDS digest test-adapt test-batch test-core test-flow)
set_tests_properties(digests adapt batch core flow PROPERTIES LABELS quick)

add_subdirectory(graph)
add_subdirectory(c)
add_subdirectory(project)
