granulearn_layer(USES base FAST bins.cpp exp_log.cpp ridge_kernels.cpp statistics.cpp)
