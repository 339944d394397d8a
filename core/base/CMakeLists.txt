granulearn_layer(FAST random.cpp strings.cpp)
