granulearn_layer(FAST random.cpp strings.cpp)

if(EMSCRIPTEN)
  # wasm/host.cpp defines the same functions.
  set_source_files_properties(decimal.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
