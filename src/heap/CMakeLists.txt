sapwood_layer(heap)
