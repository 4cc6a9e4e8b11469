vouch_library(
  USES core system
  LINKS PkgConfig::cmark PkgConfig::icu PkgConfig::uchardet PkgConfig::xml yaml-cpp::yaml-cpp ${RE2_LIBRARY}
        ${SIMDJSON_LIBRARY} ${ZIP_LIBRARY})

find_program(PDFTOTEXT pdftotext REQUIRED)
cmake_path(GET PDFTOTEXT PARENT_PATH poppler_folder)
set_property(SOURCE programs/poppler.cpp PROPERTY COMPILE_DEFINITIONS VOUCH_POPPLER_FOLDER="${poppler_folder}")
