granulearn_layer(USES numeric FAST tokens.cpp)
