sapwood_layer(expr)
