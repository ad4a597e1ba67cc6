// Output files, written whole or not at all.
#include "io/save.hpp"

#include <gridtour/write.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <optional>
#include <random>
#include <system_error>

#include "base/find.hpp"
#include "io/report/workbook_writer.hpp"
#include "io/text/input.hpp"
#include "io/text/output.hpp"
#include "io/unfinished_files.hpp"

namespace gridtour::io {
namespace {

namespace fs = std::filesystem;

void write_json_lines(std::ostream& out, std::span<const Job> /*jobs*/,
                      std::span<const Plan> plans) {
  for (const Plan& plan : plans) write_json(out, plan);
}

using StreamWriter = void (*)(std::ostream&, std::span<const Job>, std::span<const Plan>);

struct FileWriter {
  std::string_view extension;
  StreamWriter write;
};

constexpr std::array<FileWriter, 6> kFileWriters{{{".json", write_json_lines},
                                                  {".csv", write_stop_list},
                                                  {".svg", write_picture},
                                                  {".html", write_replay},
                                                  {".yaml", write_waypoints},
                                                  {".yml", write_waypoints}}};

/// libxlsxwriter writes to a file by its name, and to no stream.
bool is_workbook_output(const fs::path& path) { return extension_of(path) == ".xlsx"; }

StreamWriter writer_for(const fs::path& path) {
  const auto* const found = find_row(kFileWriters, extension_of(path), &FileWriter::extension);
  if (found == nullptr) {
    refuse(
        "{}: an output file's name must end in .json, .csv, .xlsx, .svg or .html, or .yaml for "
        "waypoints",
        path.string());
  }
  return found->write;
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
  [[nodiscard]] const fs::path& path() const { return temporary_; }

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

void require_writable(const fs::path& path) {
  std::error_code absent;
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), absent)) {
    refuse("{}: the folder {} does not exist", path.string(), path.parent_path().string());
  }
  if (fs::exists(path, absent) && !fs::is_regular_file(path, absent)) {
    refuse("{}: cannot be written: it is not an ordinary file", path.string());
  }
  if (is_read_only(path)) refuse("{}: cannot be written: the file is read-only", path.string());
  const TemporaryFile trial(path);  // A folder that is read-only should not cost a long search.
}

void save_stream(const fs::path& path, StreamWriter write, std::span<const Job> jobs,
                 std::span<const Plan> plans) {
  TemporaryFile temporary(path);
  write(temporary.stream(), jobs, plans);
  temporary.commit();
}

void save_workbook(const fs::path& path, std::span<const Job> jobs, std::span<const Plan> plans) {
  require_job_for_each(jobs.size(), plans.size());
  TemporaryFile temporary(path);
  within(path.string() + ": cannot be written",
         [&] { write_workbook(temporary.path(), jobs, plans); });
  temporary.commit();
}

}  // namespace

void require_pick_sheets_path(const fs::path& path) {
  if (extension_of(path) != ".html") {
    refuse("{}: the pick sheets' name must end in .html; a browser prints them", path.string());
  }
  require_writable(path);
}

void require_heat_map_path(const fs::path& path) {
  if (extension_of(path) != ".svg") refuse("{}: a heat map's name must end in .svg", path.string());
  require_writable(path);
}

}  // namespace gridtour::io

namespace gridtour {

void require_output_path(const std::filesystem::path& path) {
  if (!io::is_workbook_output(path)) io::writer_for(path);
  io::require_writable(path);
}

void save(const std::filesystem::path& path, std::span<const Job> jobs,
          std::span<const Plan> plans) {
  require_output_path(path);
  if (io::is_workbook_output(path)) return io::save_workbook(path, jobs, plans);
  io::save_stream(path, io::writer_for(path), jobs, plans);
}

void save(const std::filesystem::path& path, const Job& job, const Plan& plan) {
  save(path, std::span(&job, 1), std::span(&plan, 1));
}

void save_pick_sheets(const std::filesystem::path& path, std::span<const Job> jobs,
                      std::span<const Plan> plans) {
  io::require_pick_sheets_path(path);
  io::save_stream(path, write_pick_sheets, jobs, plans);
}

void save_pick_sheets(const std::filesystem::path& path, const Job& job, const Plan& plan) {
  save_pick_sheets(path, std::span(&job, 1), std::span(&plan, 1));
}

void save_heat_map(const std::filesystem::path& path, std::span<const Job> jobs,
                   std::span<const Plan> plans) {
  io::require_heat_map_path(path);
  io::save_stream(path, write_heat_map, jobs, plans);
}

void save_heat_map(const std::filesystem::path& path, const Job& job, const Plan& plan) {
  save_heat_map(path, std::span(&job, 1), std::span(&plan, 1));
}

}  // namespace gridtour
