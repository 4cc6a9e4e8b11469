vouch_library(USES core observe system jobs access agent api app)
