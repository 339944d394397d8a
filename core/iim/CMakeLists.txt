granulearn_layer(USES base FAST bins.cpp cfcm.cpp descent.cpp firing.cpp predict.cpp ridge.cpp)
