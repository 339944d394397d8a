add_executable(granulearn_wasm bindings.cpp)
set_target_properties(granulearn_wasm PROPERTIES OUTPUT_NAME core)
target_link_libraries(granulearn_wasm PRIVATE granulearn::core embind)
set_source_files_properties(bindings.cpp PROPERTIES COMPILE_OPTIONS -Oz)
target_link_options(granulearn_wasm PRIVATE
  -msimd128 -fwasm-exceptions
  -Wno-version-check  # conda-forge has no Binaryen 123; 121 has every pass that is used
  -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm  # wasm/src/load.ts supplies the bytes
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT  # no eval, for pages under a CSP
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_HEAP=4MB
  -sSTACK_SIZE=1MB  # Eigen keeps temporaries of up to 128 kB on the stack
)
