// What objects take from elsewhere: their templates, and their tiles' class, size and alignment.
#pragma once

#include <gridtour/job.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "io/tiled/document.hpp"

namespace gridtour::io::tiled {

/// The root of a level or a template, and the folder that its paths begin in. With no folder, it
/// opens no files.
struct Source {
  Element root{};
  std::optional<std::filesystem::path> folder{};
};

struct TileLook {
  std::string_view class_name{};
  Point size{};        ///< In pixels; 0 if it is not known.
  Point anchor{0, 1};  ///< Where an object's position lies in it, as shares of its size.
  Point offset{};      ///< By which it is drawn aside, in pixels.
};

/// Opens each file once, when it is first needed. One that is absent gets a warning.
class LinkedFiles {
 public:
  /// The job takes the warnings and the files' paths.
  explicit LinkedFiles(Job& job) : job_(job) {}

  /// With a null root if the file is absent.
  Source open(const Source& from, std::string_view name);
  TileLook look_of(const Source& from, double gid);

 private:
  /// Elements by a number of theirs.
  using Index = std::map<double, Element>;
  const Index& index_of(const Element& parent, const char* tag, const char* list, const char* key);

  Job& job_;
  std::map<std::filesystem::path, std::unique_ptr<Document>> documents_;
  std::map<std::pair<const void*, std::string_view>, Index> indexes_;
  std::uintmax_t bytes_ = 0;
};

}  // namespace gridtour::io::tiled
