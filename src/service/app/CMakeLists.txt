vouch_library(USES core observe system store jobs access models formats ingest search policy agent api)
