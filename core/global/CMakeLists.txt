granulearn_layer(USES prep FAST inner_loops.cpp fit/residuals.cpp fit/rectangles.cpp
  fit/smoother.cpp)
