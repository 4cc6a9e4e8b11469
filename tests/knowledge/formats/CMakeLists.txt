vouch_tests(LINKS PkgConfig::icu ${ZIP_LIBRARY})
add_dependencies(formats_tests vouch)
set_source_files_properties(contained_test.cpp PROPERTIES COMPILE_DEFINITIONS VOUCH_PROGRAM="${PROJECT_BINARY_DIR}/vouch")
