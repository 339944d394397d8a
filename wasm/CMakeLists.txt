add_compile_options(-Oz)
add_link_options(
  -msimd128 -fwasm-exceptions --no-entry
  -Wno-version-check  # conda-forge has no Binaryen 123; 121 has every pass that is used
  # "web" alone, whose code runs anywhere: that for workers needs a `location`, which workerd lacks.
  -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm  # wasm/src/engine.ts supplies the module
  -sEXPORTED_RUNTIME_METHODS=HEAPU8
  -sDYNAMIC_EXECUTION=0  # no eval, for pages under a CSP
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_HEAP=4MB
  -Wl,-mllvm,-unroll-runtime=false  # as in core/CMakeLists.txt
  -sSTACK_SIZE=1MB  # Eigen keeps temporaries of up to 128 kB on the stack
)

add_library(granulearn_boundary OBJECT boundary.cpp host.cpp)
target_link_libraries(granulearn_boundary PUBLIC granulearn::core)

foreach(name full predict)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE granulearn_boundary)
endforeach()
# A smaller allocator and C library, of which predicting uses little.
target_link_options(predict PRIVATE -sMALLOC=emmalloc -Oz)
