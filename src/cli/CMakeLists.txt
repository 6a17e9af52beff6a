sapwood_layer(cli)
