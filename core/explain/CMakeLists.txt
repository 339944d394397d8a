granulearn_layer(USES model FAST rules/widen.cpp)
