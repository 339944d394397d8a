granulearn_layer(USES base FAST bins.cpp exp_log.cpp statistics.cpp)
