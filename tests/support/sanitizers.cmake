# eddy as the tests link it. Each library is built once for all of them.
#
#   asan::eddy, asan::compiled, asan::graph, asan::c    with ASan and UBSan
#   asan::plain_kernels                                 asan::compiled with the usual kernels, which are far quicker
#   tsan::eddy, tsan::graph, tsan::c                    with TSan
#
# Without EDDY_SANITIZE they are the usual libraries.
option(EDDY_SANITIZE "Build the tests with ASan and UBSan, and those of threads with TSan" OFF)

if(NOT EDDY_SANITIZE)
    foreach(kind IN ITEMS asan tsan)
        add_library(${kind}::eddy ALIAS eddy)
        foreach(name IN ITEMS compiled graph c)
            add_library(${kind}::${name} ALIAS eddy_${name})
        endforeach()
    endforeach()
    add_library(asan::plain_kernels ALIAS eddy_compiled)
    return()
endif()

function(eddy_sanitizer kind sanitizers)
    add_library(${kind}_flags INTERFACE)
    # The C compiler need not be of the same make, and only some checks share a runtime.
    string(REGEX REPLACE ",.*" "" first ${sanitizers})
    target_compile_options(${kind}_flags INTERFACE
        -fsanitize=$<IF:$<COMPILE_LANGUAGE:CXX>,$<1:${sanitizers}>,${first}> -fno-sanitize-recover=all)
    target_link_options(${kind}_flags INTERFACE -fsanitize=${sanitizers})
    add_library(${kind}_eddy INTERFACE)
    target_link_libraries(${kind}_eddy INTERFACE eddy::eddy ${kind}_flags)
    add_library(${kind}::eddy ALIAS ${kind}_eddy)
endfunction()
eddy_sanitizer(asan address,undefined,float-cast-overflow)
eddy_sanitizer(tsan thread)

# `kind::name` from these sources, on top of the library `below`.
function(eddy_sanitized_library kind name below)
    add_library(${kind}_${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
    add_library(${kind}::${name} ALIAS ${kind}_${name})
    target_link_libraries(${kind}_${name} PRIVATE ${below} PUBLIC ${kind}_flags)
    target_include_directories(${kind}_${name} INTERFACE ${PROJECT_SOURCE_DIR}/include)
    if(NOT name STREQUAL c)
        target_link_libraries(${kind}_${name} PUBLIC ${below})
        target_compile_definitions(${kind}_${name} PUBLIC EDDY_COMPILED $<$<STREQUAL:${name},graph>:EDDY_COMPILED_GRAPH>)
    endif()
endfunction()

# The compiled library's first part is the evaluator, and the others are kernels.
get_target_property(kernels eddy_compiled SOURCES)
list(POP_FRONT kernels evaluator)
get_target_property(c_api eddy_c SOURCES)
set(whole_graph ${CMAKE_CURRENT_BINARY_DIR}/whole_graph.cpp)
file(CONFIGURE OUTPUT ${whole_graph} CONTENT "#include <eddy/graph/compiled.hpp>\n")

add_library(asan_evaluator OBJECT EXCLUDE_FROM_ALL ${evaluator})
target_link_libraries(asan_evaluator PRIVATE asan::eddy)
target_compile_definitions(asan_evaluator PRIVATE EDDY_COMPILED)
target_compile_options(asan_evaluator PRIVATE -O1)
eddy_sanitized_library(asan compiled eddy::eddy ${kernels} $<TARGET_OBJECTS:asan_evaluator>)
eddy_sanitized_library(asan plain_kernels eddy::compiled $<TARGET_OBJECTS:asan_evaluator>)
eddy_sanitized_library(asan graph asan::compiled ${whole_graph})
eddy_sanitized_library(asan c asan::graph ${c_api})

# Kernels share nothing between threads, so these are the usual ones.
eddy_sanitized_library(tsan graph eddy::compiled ${whole_graph} ${evaluator})
eddy_sanitized_library(tsan c tsan::graph ${c_api})

# The fuzzer is steered by the branches that a text takes in these.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    target_compile_options(asan_evaluator PRIVATE -fsanitize=fuzzer-no-link)
    target_compile_options(asan_graph PRIVATE -fsanitize=fuzzer-no-link)
endif()
