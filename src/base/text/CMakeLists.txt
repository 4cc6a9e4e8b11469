vouch_library(USES core LINKS PkgConfig::icu PkgConfig::sqlite ${RE2_LIBRARY})
