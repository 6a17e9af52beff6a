sapwood_layer(wal USES io)
