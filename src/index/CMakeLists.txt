sapwood_layer(index)
