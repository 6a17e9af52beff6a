find_package(OpenSSL REQUIRED)

sapwood_layer(server USES engine LIBRARIES OpenSSL::SSL)
