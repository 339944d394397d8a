granulearn_layer(USES model)
