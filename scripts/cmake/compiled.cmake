# The optional libraries, which are built only if something links them, and always optimised.
# An installed package has this file too, so they are built with the consumer's own compiler.
#
#   eddy::compiled   eddy, with any_field's kernels built once
#   eddy::graph      that, and the nodes of graphs
if(TARGET eddy::compiled)
    return()
endif()

# A static library with one file for each part of a header, so that they build in parallel.
function(eddy_library name header parts)
    set(sources)
    foreach(part RANGE 1 ${parts})
        set(source ${CMAKE_CURRENT_BINARY_DIR}/eddy_${name}/part${part}.cpp)
        file(CONFIGURE OUTPUT ${source} CONTENT "#define EDDY_COMPILED_PART ${part}\n#include <eddy/${header}>\n")
        list(APPEND sources ${source})
    endforeach()
    add_library(eddy_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    add_library(eddy::${name} ALIAS eddy_${name})
    set_target_properties(eddy_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON MSVC_RUNTIME_CHECKS "")
    if(MSVC)
        target_compile_options(eddy_${name} PRIVATE /O2 /Ob2 /bigobj)
    else()
        target_compile_options(eddy_${name} PRIVATE -O2)
    endif()
endfunction()

eddy_library(compiled compiled.hpp 8)
target_link_libraries(eddy_compiled PUBLIC eddy::eddy)
target_compile_definitions(eddy_compiled PUBLIC EDDY_COMPILED)

eddy_library(graph graph/compiled.hpp 6)
target_link_libraries(eddy_graph PUBLIC eddy::compiled)
target_compile_definitions(eddy_graph PUBLIC EDDY_COMPILED_GRAPH)
