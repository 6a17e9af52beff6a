sapwood_layer(parser)
