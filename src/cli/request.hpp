// What a command line asks for, and the job that it describes.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/read.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gridtour::cli {

enum class Command : std::uint8_t { solve, check, puzzle };

struct Request {
  Command command = Command::solve;
  Puzzle puzzle = Puzzle::battlefield;
  std::optional<std::string> file;
  std::optional<std::string> targets_file;
  std::optional<std::string> targets_encoding;
  std::optional<std::string> bins_file;
  std::optional<std::string> plan_file;
  std::optional<std::string> keep_out_file;
  std::optional<std::string> speed_mask_file;
  ReadOptions read_options;

  /// One for each option that replaces a key of the job.
  std::vector<std::function<void(Job&)>> edits;
  std::vector<Place> targets;
  std::vector<Place> depots;
  std::vector<std::string> group_by;

  bool json = false;
  std::vector<std::string> outputs;
  std::optional<std::string> pick_sheets;
  std::optional<std::string> heat_map;

  /// The three above.
  [[nodiscard]] std::vector<std::string> files_to_write() const;
};

/// Nothing if the command line only asked for help or the version, which is then printed.
/// Throws InputError on bad usage.
std::optional<Request> parse_request(int argc, const char* const* argv);

/// Refuses, before any work is done, files that could not be read or written as asked.
void require_usable_files(const Request& request);

/// Reads the request's files, and applies its options.
Job load_job(const Request& request);

}  // namespace gridtour::cli
