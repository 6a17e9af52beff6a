sapwood_layer(table USES expr heap index)
