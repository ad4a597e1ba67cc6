# The extension. pip installs it; otherwise the whole package is laid out here for the tests.
if(NOT GRIDTOUR_COMMAND)
  message(FATAL_ERROR "The Python package offers the command, so it needs GRIDTOUR_COMMAND.")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_UNITY_BUILD OFF)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS
  core/input.cpp core/keys.cpp core/module.cpp core/state.cpp)
target_include_directories(_core PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(_core PRIVATE gridtour_cli gridtour)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION gridtour COMPONENT python)
else()
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY gridtour)
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} gridtour/*.py*)
  foreach(module IN LISTS modules)
    configure_file(${module} ${module} COPYONLY)
  endforeach()
endif()
