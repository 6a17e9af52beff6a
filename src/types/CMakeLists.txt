sapwood_layer(types)
