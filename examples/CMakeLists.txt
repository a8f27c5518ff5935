add_subdirectory(gallery)
add_subdirectory(tools)
