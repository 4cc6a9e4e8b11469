vouch_tests(LINKS PkgConfig::icu)
