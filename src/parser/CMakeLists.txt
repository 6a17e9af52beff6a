find_package(absl REQUIRED)

    sapwood_layer(parser absl::strings)
