pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)
sapwood_layer(heap USES sort txn types LIBRARIES PkgConfig::LZ4)
