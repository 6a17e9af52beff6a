sapwood_layer(engine USES commands system_views)
