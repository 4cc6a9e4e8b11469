add_executable(graph_steps graph_steps.cpp)
target_compile_options(graph_steps PRIVATE -O2)
target_link_libraries(graph_steps PRIVATE vouch_graph)
