# The optional libraries, which are built only if something links them, and always optimised.
# An installed package has this file too, so they are built with the consumer's own compiler.
#
#   eddy::compiled   eddy, with any_field's kernels built once
#   eddy::graph      that, and the parser, the printers and the nodes of graphs
#   eddy::c          the C API, <eddy/eddy.h>, as a static library
#   eddy::c_shared   the same as a shared library, which exports nothing else
if(TARGET eddy::compiled)
    return()
endif()

# A project that finds the package may be in C alone.
if(NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(CXX)
endif()

function(eddy_optimised_library name kind)
    add_library(eddy_${name} ${kind} EXCLUDE_FROM_ALL ${ARGN})
    add_library(eddy::${name} ALIAS eddy_${name})
    set_target_properties(eddy_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON MSVC_RUNTIME_CHECKS "")
    if(MSVC)
        target_compile_options(eddy_${name} PRIVATE /O2 /Ob2 /bigobj)
    else()
        target_compile_options(eddy_${name} PRIVATE -O2 $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
    endif()
endfunction()

# A static library with one file for each part of a header, so that they build in parallel.
function(eddy_library name header parts)
    set(sources)
    foreach(part RANGE 1 ${parts})
        set(source ${CMAKE_CURRENT_BINARY_DIR}/eddy_${name}/part${part}.cpp)
        file(CONFIGURE OUTPUT ${source} CONTENT "#define EDDY_COMPILED_PART ${part}\n#include <eddy/${header}>\n")
        list(APPEND sources ${source})
    endforeach()
    eddy_optimised_library(${name} STATIC ${sources})
endfunction()

eddy_library(compiled compiled.hpp 8)
target_link_libraries(eddy_compiled PUBLIC eddy::eddy)
target_compile_definitions(eddy_compiled PUBLIC EDDY_COMPILED)

eddy_library(graph graph/compiled.hpp 6)
# The nodes only build fields and record them, so they are compiled for size.
foreach(part RANGE 3 6)
    set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/eddy_graph/part${part}.cpp PROPERTY COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/Os,-Os>)
endforeach()
target_link_libraries(eddy_graph PUBLIC eddy::compiled)
target_compile_definitions(eddy_graph PUBLIC EDDY_COMPILED_GRAPH)

# The C API passes on its include folder alone, so its users may be C99 or C++17.
function(eddy_c_libraries)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/eddy_c/c.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "#include <eddy/c/compiled.hpp>\n")
    eddy_optimised_library(c STATIC ${source})
    if(WIN32)
        # A static library must not carry dllexport into the program, so the DLL has an object file of its own.
        eddy_optimised_library(c_shared SHARED ${source})
        target_compile_definitions(eddy_c_shared PRIVATE EDDY_C_EXPORT)
        set_target_properties(eddy_c_shared PROPERTIES PREFIX "")
    else()
        eddy_optimised_library(c_shared SHARED $<TARGET_OBJECTS:eddy_c>)
    endif()
    set_target_properties(eddy_c_shared PROPERTIES OUTPUT_NAME eddy LINKER_LANGUAGE CXX)

    set(include $<TARGET_PROPERTY:eddy::eddy,INTERFACE_INCLUDE_DIRECTORIES>)
    foreach(target IN ITEMS eddy_c eddy_c_shared)
        target_link_libraries(${target} PRIVATE eddy::graph)
        target_include_directories(${target} INTERFACE ${include})
        set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden)
    endforeach()
    if(APPLE)
        target_link_options(eddy_c_shared PRIVATE "LINKER:-exported_symbol,_eddy_*")
    elseif(UNIX)
        target_link_options(eddy_c_shared PRIVATE "LINKER:--version-script=${include}/eddy/c/exports.map")
    endif()
endfunction()
eddy_c_libraries()
