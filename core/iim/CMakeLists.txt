granulearn_layer(USES global
  FAST predict.cpp growth/box_search.cpp growth/binned_rows.cpp rules/descent.cpp rules/firing.cpp)

if(EMSCRIPTEN)
  # These loop over rows too, but need only their accessors inlined, which -Oz does not do.
  set_source_files_properties(objective.cpp polynomial/selection.cpp rules/cfcm.cpp
    rules/summary.cpp stream/tracker.cpp PROPERTIES COMPILE_OPTIONS -Os)
endif()
