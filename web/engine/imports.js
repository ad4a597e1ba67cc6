// What the engine's C++ calls in the worker. Emscripten reads this file when it links.
addToLibrary({
  gridtour_show_progress: (progress) => Module.showProgress(UTF8ToString(progress)),
});
