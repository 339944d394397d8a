granulearn_layer(USES eval)
