vouch_library(USES core system text formats search agent)
