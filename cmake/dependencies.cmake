# Everything here comes from tools/environments/build.lock.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(CURL REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(onnxruntime REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)

pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)
pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc icu-i18n)
pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# Their package files list every Abseil library and flags of their own; the shared objects need none of that.
find_library(RE2_LIBRARY re2 REQUIRED)
find_library(SENTENCEPIECE_LIBRARY sentencepiece REQUIRED)

# File formats.
find_library(SIMDJSON_LIBRARY simdjson REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(xml REQUIRED IMPORTED_TARGET libxml-2.0)
