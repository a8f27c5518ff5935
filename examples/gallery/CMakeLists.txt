add_library(gallery-draw STATIC draw/canvas.cpp draw/scenery.cpp)
target_compile_features(gallery-draw PUBLIC cxx_std_20)
target_link_libraries(gallery-draw PUBLIC glm::glm PRIVATE eddy_stb)
if(NOT MSVC)
    target_compile_options(gallery-draw PRIVATE ${eddy_warnings} $<$<BOOL:${EDDY_WERROR}>:-Werror>)
endif()

# Builds every example.
add_custom_target(gallery)

foreach(name IN ITEMS
        caves clouds dust evenness flame grass marble mountains octaves planet ripples seamless smoke spectra
        streamlines terrain)
    eddy_program(example-${name} ${name}.cpp)
    target_link_libraries(example-${name} PRIVATE gallery-draw)
    add_dependencies(gallery example-${name})
endforeach()
