sapwood_layer(index USES sort storage types)
