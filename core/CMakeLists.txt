# Makes the current folder the library granulearn_<folder>.
#   USES  the folders that it may include
#   FAST  the files with inner loops; in wasm, all others are compiled for size
function(granulearn_layer)
  cmake_parse_arguments(LAYER "" "" "USES;FAST" ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
  list(TRANSFORM LAYER_USES PREPEND granulearn_)
  add_library(granulearn_${folder} STATIC ${sources})
  target_link_libraries(granulearn_${folder} PUBLIC granulearn_settings ${LAYER_USES})
  if(EMSCRIPTEN)
    target_compile_options(granulearn_${folder} PRIVATE -Oz)
    # V8 unrolls loops itself, so copies of them would only add to the download.
    set_source_files_properties(${LAYER_FAST} PROPERTIES
      COMPILE_OPTIONS "-O2;-mllvm;-unroll-runtime=false" SKIP_PRECOMPILE_HEADERS ON)
    # Parsing the standard headers is most of a first build.
    if(folder STREQUAL base)
      target_precompile_headers(granulearn_base PRIVATE <algorithm> <array> <cmath> <coroutine>
        <functional> <memory> <numeric> <optional> <span> <stdexcept> <string> <variant> <vector>)
    else()
      target_precompile_headers(granulearn_${folder} REUSE_FROM granulearn_base)
    endif()
  endif()
endfunction()

add_library(granulearn_settings INTERFACE)
target_compile_features(granulearn_settings INTERFACE cxx_std_20)
target_include_directories(granulearn_settings INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(granulearn_settings INTERFACE Eigen3::Eigen FastFloat::fast_float)
# Fused multiply-adds round differently, and native and wasm builds must learn the same boxes.
target_compile_options(granulearn_settings INTERFACE -ffp-contract=off)

foreach(folder base numeric prep global data qfam iim model eval explain api)
  add_subdirectory(${folder})
endforeach()

add_library(granulearn::core ALIAS granulearn_api)
