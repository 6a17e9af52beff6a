sapwood_layer(catalog)
