sapwood_layer(planner)
