granulearn_layer(USES global FAST artmap/algorithms.cpp artmap/search.cpp space/neighbourhood.cpp
  space/relevance.cpp space/space.cpp stream/short_memory.cpp vote/vote.cpp)
