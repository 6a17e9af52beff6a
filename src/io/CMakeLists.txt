pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
sapwood_layer(io USES base LIBRARIES PkgConfig::xxhash)
