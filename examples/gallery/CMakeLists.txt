add_library(gallery-draw STATIC draw/canvas.cpp draw/scenery.cpp)
target_compile_features(gallery-draw PUBLIC cxx_std_20)
target_link_libraries(gallery-draw PUBLIC glm::glm PRIVATE eddy_stb)
if(NOT MSVC)
    target_compile_options(gallery-draw PRIVATE ${eddy_warnings} $<$<BOOL:${EDDY_WERROR}>:-Werror>)
endif()

# Builds every example.
add_custom_target(gallery)

set(names
    caves cloud_volume clouds crowd dust evenness flame grass marble mountains octaves planet ripples seamless shake
    smoke spectra streamlines terrain voxels)
foreach(name IN LISTS names)
    eddy_program(example-${name} ${name}.cpp)
    target_link_libraries(example-${name} PRIVATE gallery-draw)
    set_target_properties(example-${name} PROPERTIES EXCLUDE_FROM_ALL ${EDDY_TESTS})
    add_dependencies(gallery example-${name})
endforeach()
foreach(name IN ITEMS cloud_volume crowd voxels)
    target_link_libraries(example-${name} PRIVATE eddy::compiled)
endforeach()

# The tests only check that the programs compile, which is quicker in one file. There, each main is a plain function.
if(EDDY_TESTS)
    list(TRANSFORM names APPEND .cpp)
    eddy_join(joined gallery ${names})
    add_library(gallery-joined OBJECT ${joined})
    target_link_libraries(gallery-joined PRIVATE gallery-draw eddy::compiled)
    if(NOT MSVC)
        target_compile_options(gallery-joined PRIVATE ${eddy_warnings} -Wno-return-type $<$<BOOL:${EDDY_WERROR}>:-Werror>)
    endif()
endif()
