granulearn_layer(USES data qfam iim)
