# eddy::compiled: eddy with any_field's kernels built once, and always optimised. It is built only if something links it.
# An installed package has this file too, so the library is built with the consumer's own compiler.
if(TARGET eddy::compiled)
    return()
endif()

# One file for each part of <eddy/compiled.hpp>, so that they build in parallel and only those in use are linked.
set(eddy_parts)
foreach(eddy_part RANGE 1 8)
    set(eddy_source ${CMAKE_CURRENT_BINARY_DIR}/eddy_compiled/part${eddy_part}.cpp)
    file(CONFIGURE OUTPUT ${eddy_source} CONTENT "#define EDDY_COMPILED_PART ${eddy_part}\n#include <eddy/compiled.hpp>\n")
    list(APPEND eddy_parts ${eddy_source})
endforeach()

add_library(eddy_compiled STATIC EXCLUDE_FROM_ALL ${eddy_parts})
add_library(eddy::compiled ALIAS eddy_compiled)
target_link_libraries(eddy_compiled PUBLIC eddy::eddy)
target_compile_definitions(eddy_compiled PUBLIC EDDY_COMPILED)
set_target_properties(eddy_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON MSVC_RUNTIME_CHECKS "")
if(MSVC)
    target_compile_options(eddy_compiled PRIVATE /O2 /Ob2)
else()
    target_compile_options(eddy_compiled PRIVATE -O2)
endif()
