pkg_check_modules(xcrypt REQUIRED IMPORTED_TARGET libxcrypt>=4.4)
find_package(Boost REQUIRED)
find_package(OpenSSL REQUIRED)

sapwood_layer(expr USES types LIBRARIES Boost::headers OpenSSL::Crypto PkgConfig::xcrypt)
