granulearn_layer(FAST random.cpp statistics.cpp)
