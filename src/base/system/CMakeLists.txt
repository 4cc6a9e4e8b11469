vouch_library(USES core LINKS Threads::Threads)
