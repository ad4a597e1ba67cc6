// Files to jobs. Every function throws InputError on bad input; the path "-" is standard input.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gridtour {

enum class Format : std::uint8_t { text, job, movingai, tsplib, layout, ros, image, tiles, tiled };
enum class Puzzle : std::uint8_t { battlefield, eighty_six, squirrel };

struct ReadOptions {
  std::optional<Format> format{};                ///< Default: by the extension.
  std::vector<double> walls{};                   ///< The tile numbers that are walls.
  std::map<std::string, std::string> columns{};  ///< Our column name to the file's header.
  std::string encoding = "UTF-8";
  /// A workbook's sheet for the layout, the targets and the bins. Default: the first.
  std::optional<std::string> sheet{};
  std::optional<std::string> targets_sheet{};
  std::optional<std::string> bins_sheet{};
  std::optional<std::string> layer{};    ///< A Tiled level's tile layer. Default: its only one.
  std::optional<std::string> objects{};  ///< Its objects of this layer or class are the targets.
  /// Each entry lists tile numbers and ranges, as in "2-9,12". These are walls, besides `walls`.
  std::vector<std::string> wall_tiles{};
  /// The same for floor, and then all else is wall. On a layout, each is a text that is floor.
  std::vector<std::string> floor_tiles{};
  std::map<std::string, double> tile_costs{};  ///< Tiles, listed likewise, and their cost.
};

/// Reads a map, a job file or a benchmark instance.
Job read_job(const std::filesystem::path& path, const ReadOptions& options = {});

/// Sets what a JSON object of job-file keys names, and leaves the rest. The key "map" first
/// replaces the whole job with the map's own. Paths are relative to `folder`.
void apply_job_keys(std::string_view json, Job& job, const std::filesystem::path& folder = {},
                    const ReadOptions& options = {});

/// Replaces the job's targets and carried columns with those of a table, or of a .yaml file of
/// waypoints. Set the job's map, `bins` and `group_by` first.
void read_targets(const std::filesystem::path& path, Job& job, const ReadOptions& options = {});
/// The same from text or a workbook in memory, which messages call `name`.
void apply_targets(std::string_view table, const std::string& name, Job& job,
                   const ReadOptions& options = {});

/// Replaces the job's `bins` with a table of location, x and y. Set the job's map first.
void read_bins(const std::filesystem::path& path, Job& job, const ReadOptions& options = {});

/// Replace the job's `keep_out` and `speed_mask` with a Nav2 filter mask, given its YAML file.
void read_keep_out(const std::filesystem::path& path, Job& job);
void read_speed_mask(const std::filesystem::path& path, Job& job);

/// Reads a plan, or one plan a line as `--group-by` writes them.
std::vector<Plan> read_plans(const std::filesystem::path& path);
/// The same from text in memory, which messages call `name`.
std::vector<Plan> plans_from(std::string_view json, const std::string& name);

Job read_puzzle(Puzzle puzzle, const std::filesystem::path& path);

/// "3,4" is a position; other text is a name.
Place parse_place(std::string_view text);
/// "anywhere", "start", or a place.
End parse_end(std::string_view text);

/// The value with this name, as job files and the command line spell it: "diagonal-only", "auto".
/// For Moves, Metric, Objective, Unknown, Strategy, PathDetail, Format, Puzzle, Status, StopKind
/// and Reason. The error lists the choices.
template <class Enum>
Enum from_name(std::string_view name);

template <class Enum>
std::string_view name_of(Enum value);

}  // namespace gridtour
