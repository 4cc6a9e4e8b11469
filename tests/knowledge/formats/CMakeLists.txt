vouch_tests(LINKS PkgConfig::icu ${ZIP_LIBRARY})
