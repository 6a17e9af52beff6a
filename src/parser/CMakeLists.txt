find_package(absl REQUIRED)

sapwood_layer(parser USES txn types LIBRARIES absl::strings)
