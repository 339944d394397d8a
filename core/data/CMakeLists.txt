granulearn_layer(USES prep FAST cell_loops.cpp csv/csv_scanner.cpp)
