granulearn_layer(USES base FAST cell_loops.cpp csv_scanner.cpp words.cpp)
