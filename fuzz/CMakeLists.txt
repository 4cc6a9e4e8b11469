# Compiled here only so that it is linted. fuzz/run builds the fuzzers, with Clang.
add_library(fuzz_targets OBJECT targets.cpp)
target_link_libraries(fuzz_targets PRIVATE vouch_formats)
