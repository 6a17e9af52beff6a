sapwood_layer(table)
