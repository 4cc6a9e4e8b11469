add_custom_target(tests)

# The library of the calling folder, named after it, from every source file below it but main.cpp.
#   USES   other Vouch folders
#   LINKS  outside libraries
function(vouch_library)
  cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM ARG_USES PREPEND vouch_)
  add_library(vouch_${name} STATIC ${sources})
  target_include_directories(vouch_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(vouch_${name} PRIVATE -O2)
  target_link_libraries(vouch_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_LINKS})
endfunction()

# The test program of the calling folder, unoptimised so that it builds quickly.
#   USES   Vouch folders beside the one under test
#   LINKS  libraries of tests/support, and outside ones
function(vouch_tests)
  cmake_parse_arguments(ARG "" "" "USES;LINKS" ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
  list(TRANSFORM ARG_USES PREPEND vouch_)
  add_executable(${name}_tests EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE vouch_${name} ${ARG_USES} ${ARG_LINKS} support GTest::gmock_main)
  add_dependencies(tests ${name}_tests)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()
