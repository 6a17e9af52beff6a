sapwood_layer(planner USES binder)
