sapwood_layer(storage)
