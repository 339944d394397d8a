granulearn_layer(USES model FAST roc.cpp bootstrap.cpp)
