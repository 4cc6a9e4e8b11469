vouch_library(USES core LINKS spdlog::spdlog)
