sapwood_layer(txn USES storage)
