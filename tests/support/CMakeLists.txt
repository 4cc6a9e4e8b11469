# What every test program gets.
add_library(support INTERFACE)
target_include_directories(support INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(support INTERFACE vouch_core GTest::gmock)
