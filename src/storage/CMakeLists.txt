pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)
sapwood_layer(storage USES wal LIBRARIES PkgConfig::LZ4)
