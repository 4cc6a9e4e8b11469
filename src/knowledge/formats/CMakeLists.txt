vouch_library(
  USES core
  LINKS PkgConfig::cmark PkgConfig::icu PkgConfig::uchardet PkgConfig::xml yaml-cpp::yaml-cpp ${RE2_LIBRARY}
        ${SIMDJSON_LIBRARY})
