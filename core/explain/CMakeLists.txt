granulearn_layer(USES model FAST contributions/shapley.cpp rules/widen.cpp)
