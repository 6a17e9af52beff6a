sapwood_layer(executor)
