sapwood_layer(base)
