granulearn_layer(USES global FAST algebra.cpp descent.cpp firing.cpp predict.cpp)

if(EMSCRIPTEN)
  # These loop over rows too, but need only their accessors inlined, which -Oz does not do.
  set_source_files_properties(bins.cpp cfcm.cpp labels.cpp PROPERTIES COMPILE_OPTIONS -Os)
endif()
