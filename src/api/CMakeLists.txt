sapwood_layer(api)
