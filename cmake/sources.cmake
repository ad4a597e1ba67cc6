# Sets `variable` to the files that match the patterns. In a unity build, the files of each folder
# become one translation unit.
function(gridtour_glob variable)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${ARGN})
  foreach(file IN LISTS files)
    cmake_path(GET file PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# Puts the named subfolders into the translation unit of `folder`. Each unit pays for its headers.
function(gridtour_unite folder)
  string(MAKE_C_IDENTIFIER ${folder} group)
  foreach(subfolder IN LISTS ARGN)
    file(GLOB files RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/${subfolder}/*.cpp)
    set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Writes each file as a list of byte values, NAME.inc, for `target` to include in an array.
function(gridtour_embed target)
  set(folder ${PROJECT_BINARY_DIR}/embedded)
  foreach(file IN LISTS ARGN)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${digits}")
    cmake_path(GET file FILENAME name)
    file(CONFIGURE OUTPUT ${folder}/${name}.inc CONTENT "${bytes}\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  target_include_directories(${target} PRIVATE ${folder})
endfunction()

# Writes NAME.inc for `target` to include, with a line GRIDTOUR_RULE(stem) for each source file in
# `folder`, in the order of their names. A new file there then needs no edit elsewhere.
function(gridtour_list target folder name)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(lines "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM stem)
    string(APPEND lines "GRIDTOUR_RULE(${stem})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.inc CONTENT "${lines}" @ONLY)
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
