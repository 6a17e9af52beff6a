sapwood_layer(commands USES executor rewrite)
