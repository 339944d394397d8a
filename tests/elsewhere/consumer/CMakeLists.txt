cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

add_subdirectory(../../.. granulearn)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE granulearn::core)
