include(support/programs.cmake)
include(support/sanitizers.cmake)

eddy_dependency(Catch2 https://github.com/catchorg/Catch2.git v3.7.1)
eddy_claim(catch2_main support/catch2_main.cpp)
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
    add_library(eddy_catch STATIC ${catch2_main})
    target_link_libraries(eddy_catch PUBLIC Catch2::Catch2 eddy::eddy)
    target_compile_definitions(eddy_catch PUBLIC EDDY_CATCH_VERSION=2)
else()
    add_library(eddy_catch INTERFACE)
    target_link_libraries(eddy_catch INTERFACE Catch2::Catch2WithMain)
    target_compile_definitions(eddy_catch INTERFACE EDDY_CATCH_VERSION=3)
endif()

# Code that several programs share.
foreach(name IN ITEMS random_fields pipeline)
    eddy_claim(source support/${name}.cpp)
    add_library(eddy_${name} OBJECT ${source})
    target_link_libraries(eddy_${name} PRIVATE eddy_catch asan::eddy)
    target_compile_definitions(eddy_${name} PRIVATE EDDY_COMPILED)
    eddy_warn(eddy_${name})
endforeach()
eddy_optimise(eddy_pipeline)

# Statistics and searches take millions of samples.
eddy_test(quality JOINED noise/quality.cpp noise/peaks.cpp noise/isotropic.cpp noise/cellular.cpp flow/evenness.cpp)
eddy_optimise(test-quality)

# These measure the heap and the stack, which the sanitizers change.
eddy_test(memory APART batch/memory.cpp LINK eddy::compiled)
eddy_test(stack APART tape/stack.cpp LINK eddy::compiled)

eddy_test(threads APART batch/parallel.cpp LINK tsan::eddy)

eddy_claim(libraries engines/libraries.cpp)
eddy_test(engines APART engines/* LINK asan::eddy)
find_package(Eigen3 CONFIG QUIET)
find_package(Bullet QUIET)
find_package(OGRE 1.12 CONFIG QUIET)
if(Eigen3_FOUND AND BULLET_FOUND AND OGRE_FOUND)
    target_sources(test-engines PRIVATE ${libraries})
    target_include_directories(test-engines SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(test-engines PRIVATE Eigen3::Eigen OgreMain)
else()
    eddy_left_out("Eigen, Bullet or Ogre is not installed, so their vectors are not tested")
endif()

eddy_test(core APART core/call.cpp JOINED core/* lanes/* noise/* region/* shader/* LINK asan::eddy)
foreach(name IN ITEMS adapt batch flow)
    eddy_test(${name} JOINED ${name}/* LINK asan::compiled)
endforeach()
eddy_test(properties JOINED properties/* LINK eddy_random_fields asan::plain_kernels)
eddy_test(tape APART tape/features.cpp JOINED tape/* LINK eddy_random_fields eddy_pipeline asan::compiled)

# The pinned values. scripts/same-bits checks them with other compilers and flags, and builds the other programs.
eddy_claim(digest same_bits/digest.cpp)
eddy_claim(elsewhere same_bits/hold.cpp same_bits/microsoft_abi.cpp same_bits/mixed_flags.cpp)
eddy_program(digest ${digest})
add_test(NAME digests COMMAND sh -c "\"$0\" | diff - \"$1\"" $<TARGET_FILE:digest> ${CMAKE_CURRENT_SOURCE_DIR}/same_bits/digests.txt)
eddy_file_under(same_bits digests digest)

add_subdirectory(graph)
add_subdirectory(shader)
add_subdirectory(c)
add_subdirectory(project)
eddy_require_all_claimed()

# scripts/lint reads these small programs as two files, so that it goes through eddy twice for them all.
if(EDDY_LINT)
    set(names bases cliffs effects graphs worlds)
    list(TRANSFORM names REPLACE ".+" "../bench/\\0.cpp")
    eddy_join(benchmarks benchmarks ${names})
    eddy_join(programs programs batch/parallel.cpp c/reference.cpp graph/threads.cpp graph/write.cpp tape/stack.cpp)
    add_library(linted OBJECT EXCLUDE_FROM_ALL ${benchmarks} ${programs})
    target_link_libraries(linted PRIVATE eddy::graph eddy_catch glm::glm)
    target_compile_definitions(linted PRIVATE EDDY_ROOT="")
    target_compile_options(linted PRIVATE ${eddy_warnings} -Wno-return-type -Wno-unused-function)
endif()

set_tests_properties(tape properties quality PROPERTIES COST 50)

# What scripts/test runs if it is given no folder.
add_custom_target(quick DEPENDS digest test-adapt test-batch test-core test-flow test-tape test-graph)
set_property(TEST digests adapt batch core flow tape APPEND PROPERTY LABELS quick)
