if(NOT MSVC)
    target_compile_options(eddy_graph PRIVATE ${eddy_warnings} $<$<BOOL:${EDDY_WERROR}>:-Werror>)
    # Optimised, the nodes take six times as long to build.
    target_compile_options(eddy_graph PRIVATE $<$<CONFIG:Debug>:-O0>)
endif()

eddy_program(graph-write write.cpp)
add_custom_command(OUTPUT written.cpp COMMAND graph-write cpp written.cpp
    DEPENDS graph-write samples/digests.txt samples/catalogue.eddy samples/features.eddy)
add_test(NAME docs-nodes COMMAND sh -c "\"$0\" nodes nodes.md && diff nodes.md \"$1\"" $<TARGET_FILE:graph-write> ${PROJECT_SOURCE_DIR}/docs/nodes.md)

eddy_join(joined graph bits.cpp parameters.cpp text.cpp)
eddy_test(graph ${joined} ${CMAKE_CURRENT_BINARY_DIR}/written.cpp)
target_link_libraries(test-graph PRIVATE eddy_pipeline)
foreach(target IN ITEMS graph-write test-graph)
    target_link_libraries(${target} PRIVATE eddy::graph)
    target_compile_definitions(${target} PRIVATE EDDY_ROOT="${PROJECT_SOURCE_DIR}")
endforeach()

# scripts/fuzz builds this. The target gives editors and clang-tidy its flags.
add_library(graph-fuzz OBJECT EXCLUDE_FROM_ALL fuzz.cpp)
target_link_libraries(graph-fuzz PRIVATE eddy::graph)

# A locale with a decimal comma.
if(EXISTS /usr/share/i18n/locales/de_DE)
    add_custom_command(TARGET test-graph POST_BUILD COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)
    set_tests_properties(graph PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
