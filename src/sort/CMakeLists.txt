sapwood_layer(sort)
