add_library(gallery-draw STATIC draw/canvas.cpp draw/scenery.cpp)
target_compile_features(gallery-draw PUBLIC cxx_std_20)
target_link_libraries(gallery-draw PUBLIC glm::glm PRIVATE eddy_stb)
if(NOT MSVC)
    target_compile_options(gallery-draw PRIVATE ${eddy_warnings} $<$<BOOL:${EDDY_WERROR}>:-Werror>)
endif()

# Builds every example.
add_custom_target(gallery)

foreach(name IN ITEMS
        caves cloud_volume clouds crowd dust evenness flame grass marble mountains octaves planet ripples seamless shake
        smoke spectra streamlines terrain voxels)
    eddy_program(example-${name} ${name}.cpp)
    target_link_libraries(example-${name} PRIVATE gallery-draw)
    add_dependencies(gallery example-${name})
endforeach()
foreach(name IN ITEMS cloud_volume crowd voxels)
    target_link_libraries(example-${name} PRIVATE eddy::compiled)
endforeach()
