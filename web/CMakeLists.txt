# The library and the page's requests, as gridtour_engine.js and gridtour_engine.wasm.
file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp)
add_executable(gridtour_engine ${sources} ../src/cli/spelling.cpp)
set_target_properties(gridtour_engine PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(gridtour_engine PRIVATE ../src)
target_compile_options(gridtour_engine PRIVATE ${barely_optimised})
target_link_libraries(gridtour_engine PRIVATE
  gridtour fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::GridtourZip)
target_link_options(gridtour_engine PRIVATE
  # conda-forge's Binaryen, which higher levels run, is too old for this Emscripten.
  -O1 --no-entry -Wl,--strip-all
  -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=8MB -sFORCE_FILESYSTEM
  -sEXPORTED_FUNCTIONS=_gridtour_answer,_free
  -sEXPORTED_RUNTIME_METHODS=FS,stringToNewUTF8,UTF8ToString
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/engine/imports.js)
