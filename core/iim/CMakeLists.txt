granulearn_layer(USES base FAST ridge.cpp)
