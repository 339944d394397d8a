granulearn_layer(USES base FAST csv_scanner.cpp cell_loops.cpp words.cpp)
