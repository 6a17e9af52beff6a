sapwood_layer(engine)
