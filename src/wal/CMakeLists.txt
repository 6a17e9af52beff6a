sapwood_layer(wal)
