vouch_tests(LINKS support_shelf PkgConfig::xxhash)
