vouch_library(USES core observe text store jobs graph access library index search policy guards gate runs desk)
