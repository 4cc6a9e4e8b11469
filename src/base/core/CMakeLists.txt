vouch_library(LINKS PkgConfig::crypto Threads::Threads)
