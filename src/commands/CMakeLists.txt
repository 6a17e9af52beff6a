sapwood_layer(commands)
