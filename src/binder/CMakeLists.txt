sapwood_layer(binder USES catalog parser)
