// The temporary files that a signal handler must remove.
#pragma once

#include <atomic>
#include <filesystem>
#include <string>

namespace gridtour::io {

/// While it lives, `remove_unfinished_files` removes the file at this path.
class UnfinishedFile {
 public:
  explicit UnfinishedFile(const std::filesystem::path& path);
  UnfinishedFile(const UnfinishedFile&) = delete;
  UnfinishedFile& operator=(const UnfinishedFile&) = delete;
  ~UnfinishedFile();

 private:
  std::string path_;
  std::atomic<const char*>* slot_ = nullptr;  ///< Null if very many files are being written.
};

}  // namespace gridtour::io
