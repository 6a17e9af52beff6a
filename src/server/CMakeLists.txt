sapwood_layer(server)
