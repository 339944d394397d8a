granulearn_layer(USES qfam FAST widen.cpp)
