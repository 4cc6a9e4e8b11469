vouch_library(USES core system text store access formats ingest search runs desk agent)
