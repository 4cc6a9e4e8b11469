vouch_library(USES core observe store jobs)
