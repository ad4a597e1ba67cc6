cmake_minimum_required(VERSION 3.21)
project(gridtour VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
option(GRIDTOUR_COMMAND "Build the gridtour command" ON)
option(GRIDTOUR_TESTS "Build the unit tests" OFF)
option(GRIDTOUR_PYTHON "Build the Python package" OFF)
option(GRIDTOUR_CORE_ONLY "Build only gridtour::core, which needs no library but fmt" OFF)

include(cmake/sources.cmake)
include(cmake/dependencies.cmake)
gridtour_find(nlohmann_json nlohmann-json3-dev)
find_path(GRIDTOUR_STB_INCLUDE_DIR stb/stb_image.h)
if(NOT GRIDTOUR_STB_INCLUDE_DIR)
  list(APPEND gridtour_missing libstb-dev)
endif()
if(GRIDTOUR_COMMAND)
  gridtour_find(CLI11 libcli11-dev)
endif()
if(GRIDTOUR_TESTS)
  gridtour_find(GTest libgtest-dev)
endif()
if(GRIDTOUR_PYTHON)
  gridtour_find(Python python3-dev COMPONENTS Interpreter Development.Module)
endif()
if(gridtour_missing AND NOT PROJECT_IS_TOP_LEVEL AND NOT GRIDTOUR_CORE_ONLY)
  # The parent project may want no more than the core.
  gridtour_advice(advice)
  message(STATUS "Only gridtour::core is offered. For the rest, ${advice}")
  set(GRIDTOUR_CORE_ONLY ON)
endif()
if(GRIDTOUR_CORE_ONLY)
  set(gridtour_missing ${gridtour_missing_from_core})
endif()
if(gridtour_missing)
  gridtour_advice(advice)
  message(FATAL_ERROR "${advice}")
endif()

if(NOT MSVC)
  # No fused multiply-add: one seed must give one plan on every processor.
  add_compile_options(-Wall -Wextra -fno-math-errno -ffp-contract=off)
  # For code whose speed does not matter, and which is slow to optimise.
  set(unoptimised -O0)
  # The linker may pick this code's copy of a std::vector function for all others, so not -O0.
  set(barely_optimised -O1)
endif()

include(cmake/core.cmake)
if(GRIDTOUR_CORE_ONLY)
  return()
endif()

gridtour_glob(sources src/io/*.cpp)
gridtour_unite(src/io benchmarks json maps report tables text)
gridtour_unite(src/io/workbook ../tiled)
add_library(gridtour STATIC ${sources} $<TARGET_OBJECTS:gridtour_objects>)
add_library(gridtour::gridtour ALIAS gridtour)
set_target_properties(gridtour PROPERTIES UNITY_BUILD_MODE GROUP)
target_compile_features(gridtour PUBLIC cxx_std_20)
target_include_directories(gridtour PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_compile_definitions(gridtour PRIVATE GRIDTOUR_VERSION="${PROJECT_VERSION}")
target_link_libraries(gridtour PRIVATE
  Threads::Threads Iconv::Iconv fmt::fmt PNG::PNG PkgConfig::GridtourClp gridtour::libcsv
  gridtour::yaml-cpp $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_link_libraries(gridtour PRIVATE PkgConfig::GridtourXlsxWriter pugixml::pugixml PkgConfig::GridtourZip)
target_link_libraries(gridtour PRIVATE ZLIB::ZLIB PkgConfig::GridtourZstd)
target_include_directories(gridtour SYSTEM PRIVATE ${GRIDTOUR_STB_INCLUDE_DIR})
gridtour_embed(gridtour src/io/draw/page/replay.html src/io/draw/page/replay.css
  src/io/draw/page/view.js src/io/draw/page/marks.js src/io/draw/page/passages.js
  src/io/draw/page/timetable.js src/io/draw/page/replay.js src/io/draw/page/pick_sheets.css
  src/io/draw/page/ticks.js)

if(GRIDTOUR_COMMAND)
  # The command is a library too, since the Python package offers it.
  add_library(gridtour_cli STATIC
    src/cli/arguments.cpp src/cli/request.cpp src/cli/run.cpp src/cli/spelling.cpp
    src/cli/terminal.cpp)
  set_source_files_properties(src/cli/arguments.cpp PROPERTIES COMPILE_OPTIONS "${barely_optimised}")
  target_include_directories(gridtour_cli INTERFACE src/cli PRIVATE src)
  target_link_libraries(gridtour_cli PRIVATE gridtour fmt::fmt CLI11::CLI11)

  add_executable(gridtour_command src/cli/main.cpp)
  set_target_properties(gridtour_command PROPERTIES OUTPUT_NAME gridtour UNITY_BUILD OFF)
  target_link_libraries(gridtour_command PRIVATE gridtour_cli)
endif()

if(GRIDTOUR_TESTS)
  gridtour_glob(test_sources tests/*_test.cpp)
  gridtour_unite(tests/io benchmarks json maps report tables)
  add_executable(gridtour_tests ${test_sources})
  set_target_properties(gridtour_tests PROPERTIES UNITY_BUILD_MODE GROUP)
  target_compile_options(gridtour_tests PRIVATE ${unoptimised})
  target_include_directories(gridtour_tests PRIVATE src tests)
  target_link_libraries(gridtour_tests PRIVATE
    gridtour fmt::fmt nlohmann_json::nlohmann_json GTest::gtest_main)
  enable_testing()
  add_test(NAME unit COMMAND gridtour_tests)
endif()

if(GRIDTOUR_PYTHON)
  add_subdirectory(python)
endif()

include(cmake/install.cmake)
