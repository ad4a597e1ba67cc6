# A project that embeds the planner. Configure it with -DGRIDTOUR_CHECKOUT=path/to/gridtour.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

include(FetchContent)
FetchContent_Declare(gridtour SOURCE_DIR ${GRIDTOUR_CHECKOUT})
FetchContent_MakeAvailable(gridtour)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE gridtour::core)
