sapwood_layer(binder)
