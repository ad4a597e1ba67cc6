# In place of cmake/dependencies.cmake: the same libraries, compiled to WebAssembly from the
# sources that web/fetch-tools brings. Their own build scripts would spend minutes on probing.
enable_language(C)
set(GRIDTOUR_WEB_SOURCES ${PROJECT_SOURCE_DIR}/build-web-tools/sources)
set(generated ${PROJECT_BINARY_DIR}/include)
add_compile_options(-fwasm-exceptions -msimd128)
add_link_options(-fwasm-exceptions)

# gridtour_vendor(TARGET FOLDER FILES patterns [BUT regex] [HEADERS folders] [DEFINE names] [UNITY])
function(gridtour_vendor target folder)
  cmake_parse_arguments(PARSE_ARGV 2 "" UNITY BUT "FILES;HEADERS;DEFINE")
  list(TRANSFORM _FILES PREPEND ${GRIDTOUR_WEB_SOURCES}/${folder}/)
  list(TRANSFORM _HEADERS PREPEND ${GRIDTOUR_WEB_SOURCES}/${folder}/)
  file(GLOB files ${_FILES})
  if(_BUT)
    list(FILTER files EXCLUDE REGEX "(${_BUT})[^/]*$")
  endif()
  add_library(vendor_${folder} STATIC ${files})
  add_library(${target} ALIAS vendor_${folder})
  set_target_properties(vendor_${folder} PROPERTIES
    UNITY_BUILD ${_UNITY} UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE OFF)
  target_include_directories(vendor_${folder} SYSTEM PUBLIC ${_HEADERS} ${generated})
  target_compile_definitions(vendor_${folder} PRIVATE ${_DEFINE})
  target_compile_options(vendor_${folder} PRIVATE -O1 -w)
  if(NOT folder STREQUAL zlib)
    target_link_libraries(vendor_${folder} PRIVATE ZLIB::ZLIB)
  endif()
endfunction()

gridtour_vendor(ZLIB::ZLIB zlib FILES *.c BUT "gz|infback|compr" HEADERS .)
gridtour_vendor(gridtour::libcsv libcsv FILES libcsv.c HEADERS .)
gridtour_vendor(pugixml::pugixml pugixml FILES src/*.cpp HEADERS src DEFINE PUGIXML_NO_XPATH)
gridtour_vendor(gridtour::yaml-cpp yaml-cpp FILES src/*.cpp HEADERS include UNITY)
gridtour_vendor(PkgConfig::GridtourZstd libzstd FILES lib/common/*.c lib/decompress/*.c
  BUT "pool|threading|debug" HEADERS lib DEFINE ZSTD_TRACE=0)

configure_file(${GRIDTOUR_WEB_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt
  ${generated}/pnglibconf.h COPYONLY)
gridtour_vendor(PNG::PNG libpng1.6 FILES png*.c BUT pngtest HEADERS . UNITY)
# libpng reports errors by longjmp.
target_compile_options(vendor_libpng1.6 PRIVATE -sSUPPORT_LONGJMP=wasm)

gridtour_vendor(gridtour::minizip minizip FILES zip.c ioapi.c HEADERS .. DEFINE NOCRYPT USE_FILE32API)
gridtour_vendor(PkgConfig::GridtourXlsxWriter libxlsxwriter FILES src/*.c HEADERS include
  DEFINE USE_SYSTEM_MINIZIP USE_STANDARD_TMPFILE USE_NO_MD5)
target_link_libraries(vendor_libxlsxwriter PRIVATE gridtour::minizip)

function(gridtour_configure_libzip)
  set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
  foreach(bits 8 16 32 64)
    set(ZIP_INT${bits}_T int${bits}_t)
    set(ZIP_UINT${bits}_T uint${bits}_t)
  endforeach()
  foreach(feature FILENO FSEEKO FTELLO LOCALTIME_R NULLABLE SNPRINTF STDBOOL_H STRCASECMP STRDUP
          STRINGS_H STRTOLL STRTOULL UNISTD_H)
    set(HAVE_${feature} ON)
  endforeach()
  set(SIZEOF_OFF_T 8)
  set(SIZEOF_SIZE_T 4)
  configure_file(${GRIDTOUR_WEB_SOURCES}/libzip/cmake-zipconf.h.in ${generated}/zipconf.h)
  configure_file(${GRIDTOUR_WEB_SOURCES}/libzip/cmake-config.h.in ${generated}/libzip/config.h)
  # gridtour words libzip's errors itself, so their table is empty.
  file(CONFIGURE OUTPUT ${generated}/libzip/errors.c
    CONTENT "const int _zip_nerr_str = 0;\nconst int _zip_err_type[1] = {0};\n")
endfunction()
gridtour_configure_libzip()
gridtour_vendor(PkgConfig::GridtourZip libzip FILES lib/*.c HEADERS lib
  BUT "crypto|win32|winzip|uwp|bzip2|_xz|zstd|comment|rename|zip_error_(clear|get|to_str)")
target_sources(vendor_libzip PRIVATE ${generated}/libzip/errors.c)
target_include_directories(vendor_libzip PRIVATE ${generated}/libzip)

# These are headers only, so the system's serve. Its other headers must stay out of sight.
foreach(header fmt/format.h nlohmann/json.hpp stb/stb_image.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(GRIDTOUR_HOST_${folder} ${header} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${GRIDTOUR_HOST_${folder}}/${folder} ${generated}/${folder} SYMBOLIC)
endforeach()
set(GRIDTOUR_STB_INCLUDE_DIR ${generated})
foreach(target fmt::fmt nlohmann_json::nlohmann_json Threads::Threads Iconv::Iconv)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${generated})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
