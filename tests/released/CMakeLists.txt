# A project written for gridtour 0.1.0. Never edit this file.
cmake_minimum_required(VERSION 3.21)
project(released CXX)
find_package(gridtour 0.1 REQUIRED)
add_executable(program program.cpp)
target_link_libraries(program PRIVATE gridtour::gridtour)
