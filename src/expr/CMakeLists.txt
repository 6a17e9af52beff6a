find_package(Boost REQUIRED)
find_package(OpenSSL REQUIRED)

sapwood_layer(expr Boost::headers OpenSSL::Crypto)
