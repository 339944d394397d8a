granulearn_layer(USES numeric FAST copies.cpp population/grouping.cpp tokens.cpp)
