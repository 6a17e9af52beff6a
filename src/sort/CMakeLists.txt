sapwood_layer(sort USES io)
