find_package(absl REQUIRED)
find_package(Boost REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

sapwood_layer(types USES base LIBRARIES absl::time Boost::headers PkgConfig::utf8proc PkgConfig::xxhash)
