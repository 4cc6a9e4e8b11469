vouch_library(USES core LINKS PkgConfig::sqlite PkgConfig::pq Threads::Threads)
