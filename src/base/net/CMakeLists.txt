vouch_library(USES core system LINKS CURL::libcurl)
