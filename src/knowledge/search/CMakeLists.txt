vouch_library(USES core text store models library index)
