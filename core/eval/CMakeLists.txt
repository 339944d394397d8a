granulearn_layer(USES model FAST scores/ranking.cpp scores/bootstrap.cpp)
