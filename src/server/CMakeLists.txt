find_package(OpenSSL REQUIRED)

sapwood_layer(server OpenSSL::SSL)
