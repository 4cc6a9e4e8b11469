# What every test program gets.
add_library(support INTERFACE)
target_include_directories(support INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(support INTERFACE vouch_core GTest::gmock)

# Tests on both databases, with a real PostgreSQL.
add_library(support_databases STATIC EXCLUDE_FROM_ALL databases.cpp)
target_link_libraries(support_databases PUBLIC support vouch_store PRIVATE PkgConfig::pqxx)

# The real encoders.
add_library(support_models STATIC EXCLUDE_FROM_ALL models.cpp)
target_link_libraries(support_models PUBLIC support vouch_models)
