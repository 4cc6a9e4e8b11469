vouch_library(USES core text store access)
