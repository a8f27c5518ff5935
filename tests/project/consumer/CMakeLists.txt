# A user's project. packaging.sh copies it out of the checkout, and builds it in each way.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

if(WAY STREQUAL subdirectory)
    add_subdirectory(${EDDY} eddy)
elseif(WAY STREQUAL fetch)
    include(FetchContent)
    FetchContent_Declare(eddy GIT_REPOSITORY ${EDDY} GIT_TAG main)
    FetchContent_MakeAvailable(eddy)
else()
    find_package(eddy 2.0 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE eddy::eddy)

foreach(inherited IN ITEMS COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS LINK_LIBRARIES)
    get_target_property(value eddy::eddy INTERFACE_${inherited})
    if(value)
        message(FATAL_ERROR "eddy::eddy passes on ${value}")
    endif()
endforeach()

# The compiled library is built only for what links it.
add_executable(editor EXCLUDE_FROM_ALL editor.cpp)
target_link_libraries(editor PRIVATE eddy::compiled)
