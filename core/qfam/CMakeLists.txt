granulearn_layer(USES base)
