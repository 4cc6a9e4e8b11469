vouch_library(USES core observe jobs access agent api app)
