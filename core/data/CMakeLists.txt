granulearn_layer(USES numeric FAST cell_loops.cpp csv/csv_scanner.cpp)
