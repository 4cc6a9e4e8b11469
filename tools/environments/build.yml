# What building and running Vouch needs. After a change here, run tools/environments/relock.
channels: [conda-forge, nodefaults]
dependencies:
  # toolchain
  - gxx=15
  - sysroot_linux-64=2.28
  - cmake>=4
  - ninja
  - ccache
  - pkg-config
  # models and text
  - onnxruntime-cpp=1.24.*=*cpu*
  - libsentencepiece=0.2
  - icu=78
  - re2
  # storage
  - libsqlite=3
  - libpq=18
  - xxhash
  # HTTP and formats
  - cpp-httplib=0.43
  - libcurl=8
  - nlohmann_json=3.12
  - yaml-cpp=0.8
  - openssl=3
  - cmark-gfm
  - libxml2-devel>=2.14
  - libzip
  - simdjson
  - uchardet
  # GPL: run as pdftotext, never linked. Later releases lose Chinese text whose font is not embedded.
  - poppler=24.12
  # operations
  - spdlog>=1.15
  - cli11=2
  # linked by the tests
  - gtest
