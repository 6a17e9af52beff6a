find_package(Boost REQUIRED)
find_package(OpenSSL REQUIRED)

sapwood_layer(expr USES types LIBRARIES Boost::headers OpenSSL::Crypto)
