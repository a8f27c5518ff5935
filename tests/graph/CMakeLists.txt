eddy_warn(eddy_graph)
if(NOT MSVC)
    # Optimised, the nodes take several times as long to build.
    target_compile_options(eddy_graph PRIVATE $<$<CONFIG:Debug>:-O0>)
endif()

# The samples, printed as C++. That is compiled again only if its text changes.
eddy_claim(write graph/write.cpp)
eddy_program(graph-write ${write})
target_link_libraries(graph-write PRIVATE eddy::graph)
add_custom_command(OUTPUT written.cpp DEPENDS graph-write samples/digests.txt samples/catalogue.eddy samples/features.eddy
    COMMAND graph-write cpp written.new
    COMMAND ${CMAKE_COMMAND} -E copy_if_different written.new written.cpp)
add_test(NAME docs-nodes COMMAND sh -c "\"$0\" nodes nodes.md && diff nodes.md \"$1\"" $<TARGET_FILE:graph-write> ${PROJECT_SOURCE_DIR}/docs/nodes.md)
eddy_file_under(graph docs-nodes graph-write)

# scripts/fuzz runs this. With another compiler, the target only gives editors its flags.
eddy_claim(fuzz graph/fuzz.cpp)
if(EDDY_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    eddy_program(graph-fuzz ${fuzz})
    target_compile_options(graph-fuzz PRIVATE -fsanitize=fuzzer)
    target_link_options(graph-fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(graph-fuzz OBJECT EXCLUDE_FROM_ALL ${fuzz})
endif()
target_link_libraries(graph-fuzz PRIVATE asan::graph)

eddy_test(graph-threads APART graph/threads.cpp LINK tsan::graph)

eddy_test(graph JOINED graph/* LINK eddy_pipeline asan::graph)
target_sources(test-graph PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/written.cpp)
set_property(TEST graph APPEND PROPERTY LABELS quick)
foreach(target IN ITEMS graph-write test-graph)
    target_compile_definitions(${target} PRIVATE EDDY_ROOT="${PROJECT_SOURCE_DIR}")
endforeach()

# A locale with a decimal comma.
if(EXISTS /usr/share/i18n/locales/de_DE)
    add_custom_command(OUTPUT de_DE/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)
    target_sources(test-graph PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/de_DE/LC_NUMERIC)
    set_tests_properties(graph PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()
