sapwood_layer(system_views USES rewrite)
