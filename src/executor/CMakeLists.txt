sapwood_layer(executor USES planner)
