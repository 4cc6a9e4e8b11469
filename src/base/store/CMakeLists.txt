vouch_library(USES core LINKS PkgConfig::sqlite PkgConfig::pqxx Threads::Threads)
