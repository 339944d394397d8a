granulearn_layer(USES global FAST boxes.cpp network.cpp relevance.cpp space.cpp vote.cpp vote_tuning.cpp)
