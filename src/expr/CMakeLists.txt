find_package(OpenSSL REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)

sapwood_layer(expr OpenSSL::Crypto PkgConfig::re2)
