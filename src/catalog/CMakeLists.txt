find_package(OpenSSL REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

sapwood_layer(catalog USES table LIBRARIES OpenSSL::Crypto ICU::uc)
