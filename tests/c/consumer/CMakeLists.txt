# A user's project in C. tests/project/packaging.sh configures it with a copy of eddy, and with the installed package.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(EDDY)
    enable_language(CXX) # A static C++ library is linked by the C++ compiler.
    add_subdirectory(${EDDY} eddy)
else()
    find_package(eddy 2.0 REQUIRED)
endif()

add_executable(static_game game.c)
target_link_libraries(static_game PRIVATE eddy::c)
add_executable(shared_game game.c)
target_link_libraries(shared_game PRIVATE eddy::c_shared)
