vouch_library(USES core observe system text store access formats ingest search runs desk agent upkeep)
