// Output files, written whole or not at all.
#include <gridtour/write.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <optional>
#include <random>
#include <system_error>

#include "io/text/input.hpp"
#include "io/unfinished_files.hpp"

namespace gridtour::io {
namespace {

namespace fs = std::filesystem;

void write_json_lines(std::ostream& out, std::span<const Job> /*jobs*/,
                      std::span<const Plan> plans) {
  for (const Plan& plan : plans) write_json(out, plan);
}

struct FileWriter {
  std::string_view extension;
  void (*write)(std::ostream&, std::span<const Job>, std::span<const Plan>);
};

constexpr std::array<FileWriter, 4> kFileWriters{{{".json", write_json_lines},
                                                  {".csv", write_stop_list},
                                                  {".svg", write_picture},
                                                  {".html", write_replay}}};

const FileWriter& writer_for(const fs::path& path) {
  const auto* const found =
      std::ranges::find(kFileWriters, extension_of(path), &FileWriter::extension);
  if (found == kFileWriters.end()) {
    refuse("{}: an output file's name must end in .json, .csv, .svg or .html", path.string());
  }
  return *found;
}

/// Renaming over a file needs no leave to write it, so that is asked here. The mark of a read-only
/// file is honoured even for the superuser.
bool is_read_only(const fs::path& path) {
  constexpr fs::perms kWrite =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code absent;
  const fs::file_status status = fs::status(path, absent);
  if (!fs::exists(status)) return false;
  return (status.permissions() & kWrite) == fs::perms::none || !std::ofstream(path, std::ios::app);
}

/// A new file beside the output, which takes its place when complete and is otherwise removed.
class TemporaryFile {
 public:
  explicit TemporaryFile(const fs::path& path) : name_(path.string()) {
    std::error_code error;
    output_ = fs::weakly_canonical(path, error);  // Writes through a symbolic link.
    if (error) fail(error);
    temporary_ = output_.parent_path() / fmt::format(".gridtour-{:x}.part", std::random_device()());
    unfinished_.emplace(temporary_);
    stream_.open(temporary_, std::ios::binary);
    require_good_stream();
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    stream_.close();
    std::error_code already_renamed;
    fs::remove(temporary_, already_renamed);
  }

  std::ostream& stream() { return stream_; }

  void commit() {
    stream_.close();
    require_good_stream();
    std::error_code error;
    const fs::file_status old = fs::status(output_, error);
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), error);
    fs::rename(temporary_, output_, error);
    if (error) fail(error);
  }

 private:
  [[noreturn]] void fail(std::error_code error) const {
    refuse("{}: cannot be written: {}", name_, error.message());
  }
  void require_good_stream() const {
    if (!stream_) fail({errno, std::generic_category()});
  }

  std::string name_;
  fs::path output_;
  fs::path temporary_;
  std::optional<UnfinishedFile> unfinished_;
  std::ofstream stream_;
};

}  // namespace
}  // namespace gridtour::io

namespace gridtour {

void require_output_path(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  io::writer_for(path);
  std::error_code absent;
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), absent)) {
    io::refuse("{}: the folder {} does not exist", path.string(), path.parent_path().string());
  }
  if (fs::exists(path, absent) && !fs::is_regular_file(path, absent)) {
    io::refuse("{}: cannot be written: it is not an ordinary file", path.string());
  }
  if (io::is_read_only(path)) {
    io::refuse("{}: cannot be written: the file is read-only", path.string());
  }
  const io::TemporaryFile trial(path);  // A folder that is read-only should not cost a long search.
}

void save(const std::filesystem::path& path, std::span<const Job> jobs,
          std::span<const Plan> plans) {
  require_output_path(path);
  io::TemporaryFile temporary(path);
  io::writer_for(path).write(temporary.stream(), jobs, plans);
  temporary.commit();
}

void save(const std::filesystem::path& path, const Job& job, const Plan& plan) {
  save(path, std::span(&job, 1), std::span(&plan, 1));
}

}  // namespace gridtour
