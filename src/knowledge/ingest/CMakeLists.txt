vouch_library(USES core observe system text store jobs models formats library index LINKS yaml-cpp::yaml-cpp)
