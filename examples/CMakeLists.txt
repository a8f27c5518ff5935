add_subdirectory(engine)
add_subdirectory(gallery)
add_subdirectory(tools)
