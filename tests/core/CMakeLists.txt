find_package(doctest CONFIG REQUIRED)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)
target_include_directories(test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

# One program for each folder of core/, linked with that layer alone.
foreach(folder base numeric prep global data qfam iim model eval explain api)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_main granulearn_${folder})
  # The tests' own code is long and not hot: it compiles three times faster this way.
  target_compile_options(test_${folder} PRIVATE -O1)
  add_test(NAME ${folder} COMMAND test_${folder})
endforeach()

# Programs that the package's tests and the benchmark run.
file(GLOB tools CONFIGURE_DEPENDS tools/*.cpp)
foreach(source ${tools})
  cmake_path(GET source STEM tool)
  add_executable(${tool} ${source})
  target_include_directories(${tool} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(${tool} PRIVATE granulearn_model)
endforeach()
