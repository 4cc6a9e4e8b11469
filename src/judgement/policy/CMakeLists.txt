vouch_library(USES core observe system text formats LINKS yaml-cpp::yaml-cpp)
