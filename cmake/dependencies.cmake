# Finds the libraries that gridtour links, and lists the absent ones in `gridtour_missing`.
# The build and the installed package both use it.

set(gridtour_missing "")

# Looks for a CMake package; `debian` is the name to install it by.
macro(gridtour_find package debian)
  find_package(${package} QUIET ${ARGN})
  if(NOT ${package}_FOUND)
    list(APPEND gridtour_missing ${debian})
  endif()
endmacro()

gridtour_find(Threads libc6-dev)
if(NOT TARGET fmt::fmt)  # A parent project may bring its own.
  gridtour_find(fmt libfmt-dev)
endif()
set(gridtour_missing_from_core ${gridtour_missing})

gridtour_find(Iconv libc6-dev)
gridtour_find(yaml-cpp libyaml-cpp-dev)
gridtour_find(PNG libpng-dev)
gridtour_find(pugixml libpugixml-dev)
gridtour_find(ZLIB zlib1g-dev)
gridtour_find(PkgConfig pkg-config)

# yaml-cpp 0.8 renamed its target. The installed package links this one, which suits either.
if(yaml-cpp_FOUND AND NOT TARGET gridtour::yaml-cpp)
  add_library(gridtour::yaml-cpp INTERFACE IMPORTED)
  if(TARGET yaml-cpp::yaml-cpp)
    target_link_libraries(gridtour::yaml-cpp INTERFACE yaml-cpp::yaml-cpp)
  else()
    target_link_libraries(gridtour::yaml-cpp INTERFACE yaml-cpp)
  endif()
endif()

if(PkgConfig_FOUND)
  pkg_check_modules(GridtourClp QUIET IMPORTED_TARGET clp)
  pkg_check_modules(GridtourXlsxWriter QUIET IMPORTED_TARGET xlsxwriter)
endif()
if(NOT GridtourClp_FOUND)
  list(APPEND gridtour_missing coinor-libclp-dev)
endif()
if(NOT GridtourXlsxWriter_FOUND)
  list(APPEND gridtour_missing libxlsxwriter-dev)
endif()

# libzip's own CMake package insists on its command-line tools.
if(PkgConfig_FOUND)
  pkg_check_modules(GridtourZip QUIET IMPORTED_TARGET libzip)
endif()
if(NOT GridtourZip_FOUND)
  list(APPEND gridtour_missing libzip-dev)
endif()

if(PkgConfig_FOUND)
  pkg_check_modules(GridtourZstd QUIET IMPORTED_TARGET libzstd)
endif()
if(NOT GridtourZstd_FOUND)
  list(APPEND gridtour_missing libzstd-dev)
endif()

find_library(GRIDTOUR_CSV_LIBRARY csv)
find_path(GRIDTOUR_CSV_INCLUDE_DIR csv.h)
if(NOT GRIDTOUR_CSV_LIBRARY OR NOT GRIDTOUR_CSV_INCLUDE_DIR)
  list(APPEND gridtour_missing libcsv-dev)
elseif(NOT TARGET gridtour::libcsv)
  add_library(gridtour::libcsv UNKNOWN IMPORTED)
  set_target_properties(gridtour::libcsv PROPERTIES
    IMPORTED_LOCATION ${GRIDTOUR_CSV_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${GRIDTOUR_CSV_INCLUDE_DIR})
endif()

# Sets `variable` to advice on installing what is missing.
function(gridtour_advice variable)
  list(REMOVE_DUPLICATES gridtour_missing)
  list(JOIN gridtour_missing " " names)
  string(CONCAT advice "gridtour needs libraries that were not found. On Debian or Ubuntu:\n"
    "  sudo apt-get install ${names}\n"
    "Elsewhere, install the development packages of the same libraries.")
  set(${variable} "${advice}" PARENT_SCOPE)
endfunction()
