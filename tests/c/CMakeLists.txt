# The C API from C99, C++17 and C#. Each must print what the C++ API prints.
enable_language(C)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(built ${CMAKE_CURRENT_BINARY_DIR})
eddy_claim(sources c/reference.cpp c/bits.c c/arguments.c c/threads.cpp c/limits.cpp c/exports.sh c/Bits.cs c/Vectors.cs)
add_custom_target(tests-c DEPENDS c-reference eddy_c_shared)
eddy_warn(eddy_c)
if(NOT MSVC)
    # Optimising it would take longer than all the rest of this folder.
    target_compile_options(eddy_c PRIVATE $<$<CONFIG:Debug>:-O0>)
endif()

# A program that gets nothing from eddy but one of the C libraries.
function(eddy_c_program name source library)
    add_executable(c-${name} ${source})
    target_link_libraries(c-${name} PRIVATE ${library})
    set_target_properties(c-${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17)
    add_dependencies(tests-c c-${name})
    eddy_warn(c-${name})
    if(NOT MSVC)
        target_compile_options(c-${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti>)
    endif()
endfunction()

function(eddy_c_test name)
    add_test(NAME c-${name} COMMAND ${ARGN} WORKING_DIRECTORY ${here})
    eddy_file_under(c c-${name})
    set_tests_properties(c-${name} PROPERTIES ENVIRONMENT
        "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:eddy_c_shared>;MALLOC_PERTURB_=165") # glibc then spoils what is freed.
endfunction()

function(eddy_c_bits_test name)
    eddy_c_test(${name} bash -c "set -o pipefail && \"$@\" | diff - \"$0\"" ${built}/reference.txt ${ARGN})
    set_tests_properties(c-${name} PROPERTIES FIXTURES_REQUIRED c-reference)
endfunction()

eddy_program(c-reference reference.cpp)
target_link_libraries(c-reference PRIVATE eddy::graph)
eddy_c_test(reference sh -c "\"$0\" >\"$1\"" $<TARGET_FILE:c-reference> ${built}/reference.txt)
set_tests_properties(c-reference PROPERTIES FIXTURES_SETUP c-reference)

eddy_c_program(c99 bits.c eddy::c)
eddy_c_bits_test(c99 $<TARGET_FILE:c-c99>)

file(CONFIGURE OUTPUT bits.cpp CONTENT "#include \"${here}/bits.c\"\n")
eddy_c_program(cpp17 ${built}/bits.cpp eddy::c_shared)
eddy_c_bits_test(cpp17 $<TARGET_FILE:c-cpp17>)

eddy_c_program(arguments arguments.c eddy::c_shared)
eddy_c_test(arguments c-arguments)

if(EDDY_SANITIZE)
    eddy_c_program(c99-sanitized bits.c asan::c)
    eddy_c_bits_test(c99-sanitized $<TARGET_FILE:c-c99-sanitized>)
    eddy_c_program(arguments-sanitized arguments.c asan::c)
    eddy_c_test(arguments-sanitized c-arguments-sanitized)
endif()

eddy_c_program(threads threads.cpp "tsan::c;Threads::Threads")
eddy_c_test(threads c-threads)

if(UNIX AND NOT APPLE)
    eddy_c_program(limits limits.cpp "eddy::c;Threads::Threads")
    target_compile_options(c-limits PRIVATE -fexceptions)
    eddy_c_test(limits c-limits)
    eddy_c_test(exports bash exports.sh $<TARGET_FILE:eddy_c_shared>)
endif()

# The manual's blocks in one language are one program.
function(eddy_c_manual language file)
    set(page ${PROJECT_SOURCE_DIR}/docs/c-api.md)
    add_custom_command(OUTPUT ${file} DEPENDS ${page} VERBATIM
        COMMAND awk "/^```/ { inside = $0 == \"```${language}\"; next } inside { print > \"${file}\" }" ${page})
endfunction()

eddy_c_manual(c manual.c)
eddy_c_program(manual ${built}/manual.c eddy::c_shared)
eddy_c_test(manual c-manual)

find_program(EDDY_MCS mcs)
find_program(EDDY_MONO mono)
if(EDDY_MCS AND EDDY_MONO)
    function(eddy_csharp_program name source)
        set(sources ${source} ${here}/Vectors.cs ${PROJECT_SOURCE_DIR}/bindings/csharp/Eddy.cs)
        add_custom_command(OUTPUT ${name}.exe DEPENDS ${sources} VERBATIM
            COMMAND ${EDDY_MCS} -langversion:4 -optimize -warn:4 -warnaserror -out:${name}.exe ${sources})
        add_custom_target(c-${name} ALL DEPENDS ${name}.exe eddy_c_shared)
        add_dependencies(tests-c c-${name})
    endfunction()

    eddy_csharp_program(csharp ${here}/Bits.cs)
    eddy_c_bits_test(csharp ${EDDY_MONO} ${built}/csharp.exe)
    eddy_c_manual(csharp Manual.cs)
    eddy_csharp_program(csharp-manual ${built}/Manual.cs)
    eddy_c_test(csharp-manual ${EDDY_MONO} ${built}/csharp-manual.exe)
else()
    eddy_left_out("Mono is not installed, so the C# binding is not tested")
endif()
