sapwood_layer(txn)
