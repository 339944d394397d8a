granulearn_layer(USES eval explain)
