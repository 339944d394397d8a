granulearn_layer(USES base FAST boxes.cpp network.cpp space.cpp)
