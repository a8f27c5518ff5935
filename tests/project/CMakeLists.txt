foreach(name IN ITEMS headers misuse packaging)
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${CMAKE_CXX_COMPILER})
endforeach()

eddy_program(after_macros after_macros.cpp)
add_test(NAME after_macros COMMAND after_macros)

# The code in the README and the manual is compiled and run.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
    file(STRINGS ${page} blocks REGEX "^```cpp$")
    if(NOT blocks)
        continue()
    endif()
    cmake_path(GET page STEM name)
    add_custom_command(OUTPUT ${name}.cpp DEPENDS ${page} snippets.awk VERBATIM
        COMMAND awk -v out=${name}.cpp -f ${CMAKE_CURRENT_SOURCE_DIR}/snippets.awk ${page})
    eddy_program(docs-${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(docs-${name} PRIVATE glm::glm)
    target_compile_options(docs-${name} PRIVATE -Wno-unused)
    add_test(NAME docs-${name} COMMAND docs-${name})
endforeach()
