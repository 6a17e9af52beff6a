sapwood_layer(system_views)
