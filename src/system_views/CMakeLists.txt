sapwood_layer(system_views USES binder)
