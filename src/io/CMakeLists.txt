sapwood_layer(io)
