sapwood_layer(rewrite USES binder)
