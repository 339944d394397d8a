granulearn_layer(USES numeric FAST copies.cpp tokens.cpp)
