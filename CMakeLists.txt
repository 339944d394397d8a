cmake_minimum_required(VERSION 3.25)
project(granulearn VERSION 0.1.0 LANGUAGES CXX)

option(GRANULEARN_TESTS "Build the native tests" ${PROJECT_IS_TOP_LEVEL})
option(GRANULEARN_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Parsing headers is most of a build, so each folder of core/ is compiled as one file.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Both are header-only, so the host's copies serve the wasm build too.
find_package(Eigen3 CONFIG REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_package(FastFloat CONFIG REQUIRED NO_CMAKE_FIND_ROOT_PATH)

if(EMSCRIPTEN)
  # Eigen vectorises only when it is given an SSE flag. -flto is not passed to the link, which
  # optimises our code as a whole all the same, and would otherwise rebuild the system libraries.
  # Without the last flag, a model's table of virtual functions would link its training code.
  add_compile_options(-msimd128 -msse4.1 -fwasm-exceptions -flto -fvirtual-function-elimination)
endif()
if(GRANULEARN_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
# GCC takes a source file of a unity build for a header, in which this would be a fault.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
endif()

add_subdirectory(core)

if(EMSCRIPTEN)
  add_subdirectory(wasm)
elseif(GRANULEARN_TESTS)
  enable_testing()
  add_subdirectory(tests/core)
  add_subdirectory(tests/fuzz)
endif()
