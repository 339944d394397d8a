granulearn_layer(USES data qfam rules iim)
