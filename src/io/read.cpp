// Opens a file, hands it to its format's parser, and puts the file's name on what goes wrong.
#include <gridtour/read.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <span>
#include <system_error>
#include <utility>

#include "base/find.hpp"
#include "io/benchmarks/parsers.hpp"
#include "io/json/plan_reader.hpp"
#include "io/likely_format.hpp"
#include "io/maps/parsers.hpp"
#include "io/maps/tile_legend.hpp"
#include "io/tables/bin_table.hpp"
#include "io/tables/table.hpp"
#include "io/tables/targets.hpp"
#include "io/tables/waypoints.hpp"
#include "io/text/input.hpp"
#include "io/tiled/level.hpp"
#include "io/workbook/workbook.hpp"

namespace gridtour::io {
namespace {

using Extension = std::pair<std::string_view, Format>;
constexpr auto kExtensions = std::to_array<Extension>({
    {".txt", Format::text},
    {".json", Format::job},
    {".map", Format::movingai},
    {".tsp", Format::tsplib},
    {".vrp", Format::tsplib},
    {".atsp", Format::tsplib},
    {".sop", Format::tsplib},
    {".tmx", Format::tiled},
    {".tmj", Format::tiled},
    {".csv", Format::layout},
    {".tsv", Format::layout},
    {".yaml", Format::ros},
    {".yml", Format::ros},
    {".png", Format::image},
    {".pgm", Format::image},
    {".bmp", Format::image},
});

bool is_named_as_workbook(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension.starts_with(".xls") || extension == ".ods";
}

[[noreturn]] void refuse_false_workbook() {
  refuse(
      "this is no workbook, though it is named as one; if it is text, give it a name that ends in "
      ".csv, or open it and save it as .xlsx");
}

void require_no_sheet(const std::optional<std::string>& sheet, std::string_view key) {
  if (sheet) refuse("{} is for a workbook, and this is not one", key);
}

Job parse_layout_workbook(std::string_view bytes, const ReadOptions& options) {
  Job job;
  with_sheet(bytes, options.sheet, "`sheet`", [&](Sheet sheet) {
    std::vector<std::string> warnings = std::move(sheet.warnings);
    job = parse_layout_sheet(std::move(sheet), options.floor_tiles);
    std::ranges::move(warnings, std::back_inserter(job.warnings));
  });
  return job;
}

/// Hands `parse` the table in a workbook's sheet.
template <class Parse>
void with_sheet_table(std::string_view bytes, const std::optional<std::string>& name,
                      std::string_view key, Job& job, Parse&& parse) {
  with_sheet(bytes, name, key, [&](Sheet sheet) {
    // An order's number is often merged down its lines. Across, it is a title or a wide column.
    sheet.unmerge([](std::string_view /*text*/) { return Sheet::Spread::down; });
    parse(sheet);
    std::ranges::move(sheet.warnings, std::back_inserter(job.warnings));
    if (sheet.hidden_rows == 0) return;
    job.warnings.push_back(fmt::format(
        "rows that are hidden or filtered out are read too; there are {}", sheet.hidden_rows));
  });
}

Format format_of(const std::filesystem::path& path, const ReadOptions& options) {
  if (options.format) return *options.format;
  if (path == "-") return describes_tiles(options) ? Format::tiles : Format::text;
  const std::string extension = extension_of(path);
  const auto* const found = find_row(kExtensions, extension, &Extension::first);
  if (found != nullptr) {
    const bool may_be_tiles = found->second == Format::layout || found->second == Format::text;
    return may_be_tiles && describes_tiles(options) ? Format::tiles : found->second;
  }
  if (is_named_as_workbook(path)) return Format::layout;
  if (std::error_code absent; std::filesystem::is_regular_file(path, absent)) {
    refuse_other_format(head_of(read_bytes(path)), std::nullopt);
  }
  refuse(
      "the format is not known from the extension; use .txt, .json, .map, .tsp, .atsp, .sop, .vrp, "
      ".csv, .tsv, .xlsx, .tmx, .tmj, .yaml, .png, .pgm or .bmp, or give `format`");
}

bool has_yaml_beside(std::filesystem::path picture) {
  std::error_code absent;
  return std::filesystem::exists(picture.replace_extension(".yaml"), absent);
}

/// Both take `floor_tiles`, and a job file has no key for the format. Only a layout has words.
Job parse_tiles_or_layout(std::string_view text, const std::filesystem::path& path,
                          const ReadOptions& options) {
  const bool may_be_layout = !options.format && extension_of(path).ends_with("sv") &&
                             options.walls.empty() && options.wall_tiles.empty() &&
                             options.tile_costs.empty();
  if (may_be_layout &&
      text.find_first_not_of("0123456789+-.eE,;\" \t\n") != std::string_view::npos) {
    return parse_layout(text, options.floor_tiles);
  }
  return parse_tiles(text, options);
}

void require_options_suit(Format format, const ReadOptions& options) {
  if (format == Format::job || format == Format::tiled) return;
  const auto forbid = [&](bool is_given, std::string_view key, std::string_view use) {
    if (is_given) refuse("{} is for {}, but the format is {}", key, use, name_of(format));
  };
  forbid(options.layer.has_value(), "`layer`", "Tiled levels");
  forbid(options.objects.has_value(), "`objects`", "Tiled levels");
  if (format == Format::tiles) return;
  forbid(!options.walls.empty(), "`walls`", "tables of tiles");
  forbid(!options.wall_tiles.empty(), "`wall_tiles`", "tables of tiles");
  forbid(!options.tile_costs.empty(), "`tile_costs`", "tables of tiles");
  forbid(!options.floor_tiles.empty() && format != Format::layout, "`floor_tiles`",
         "tables of tiles and layouts");
}

Job parse_as(Format format, std::string bytes, const std::filesystem::path& path,
             const ReadOptions& options) {
  const auto text = [&] { return decoded(std::move(bytes), options.encoding); };
  switch (format) {
    case Format::text:
      return parse_text_map(text());
    case Format::movingai:
      return parse_movingai(text());
    case Format::tsplib:
      return parse_tsplib(text());
    case Format::layout:
      return parse_layout(text(), options.floor_tiles);
    case Format::tiles:
      return parse_tiles_or_layout(text(), path, options);
    case Format::tiled:
      return parse_tiled(decoded(std::move(bytes), "UTF-8"), options, path.parent_path());
    case Format::ros:
      return parse_ros_map(text(), path.parent_path());
    case Format::image:
      return parse_image(bytes, has_yaml_beside(path));
    case Format::job:
      break;
  }
  Job job;
  apply_job_keys(text(), job, path.parent_path(), options);
  return job;
}

Job parse_file(const std::filesystem::path& path, const ReadOptions& options) {
  const Format format = format_of(path, options);
  require_options_suit(format, options);
  std::string bytes = read_bytes(path);
  if (format == Format::layout && is_workbook(bytes)) return parse_layout_workbook(bytes, options);
  if (!options.format && is_named_as_workbook(path)) refuse_false_workbook();
  if (options.sheet && format != Format::job) {
    refuse(
        "`sheet` is for a layout in a workbook, and this is not one; for the targets, give "
        "`targets_sheet`");
  }
  const std::string head = head_of(bytes);
  try {
    return parse_as(format, std::move(bytes), path, options);
  } catch (const InputError&) {
    refuse_other_format(head, format);
    throw;
  }
}

void parse_table(std::string bytes, Job& job, const ReadOptions& options) {
  if (is_workbook(bytes)) {
    return with_sheet_table(bytes, options.targets_sheet, "`targets_sheet`", job,
                            [&](const Table& table) { parse_targets(table, job, options); });
  }
  require_no_sheet(options.targets_sheet, "`targets_sheet`");
  const std::string head = head_of(bytes);
  try {
    parse_targets(decoded(std::move(bytes), options.encoding), job, options);
  } catch (const InputError&) {
    // With columns of the user's own naming, the header cannot be told from other text.
    if (options.columns.empty()) refuse_other_than_table(head);
    throw;
  }
}

void parse_bin_table(std::string bytes, Job& job, const ReadOptions& options) {
  const auto parse = [&](const Table& table) { parse_bins(table, job, options); };
  if (is_workbook(bytes))
    return with_sheet_table(bytes, options.bins_sheet, "`bins_sheet`", job, parse);
  require_no_sheet(options.bins_sheet, "`bins_sheet`");
  parse(TextTable(decoded(std::move(bytes), options.encoding)));
}

template <class Parse>
Job job_from(const std::filesystem::path& path, Parse&& parse) {
  const std::string source = source_name(path);
  Job job = within(source, parse);
  job.source = source;
  if (path != "-") job.files.push_back(path.string());
  for (std::string& warning : job.warnings) warning.insert(0, source + ": ");
  return job;
}

/// Runs `parse`, which changes the job, and puts the file's name on its errors and warnings.
template <class Parse>
void add_from(const std::string& source, Job& job, Parse&& parse) {
  const std::size_t known = job.warnings.size();
  within(source, parse);
  for (std::string& warning : std::span(job.warnings).subspan(known)) {
    warning.insert(0, source + ": ");
  }
}

template <class Bytes>
void set_targets(const std::string& source, Job& job, const ReadOptions& options, Bytes&& bytes) {
  add_from(source, job, [&] { parse_table(bytes(), job, options); });
  job.table = source;
}

std::shared_ptr<const Mask> mask_from(const std::filesystem::path& path, Job& job) {
  std::shared_ptr<const Mask> mask;
  add_from(source_name(path), job, [&] {
    const std::string bytes = read_bytes(path);
    if (likely_format(head_of(bytes)) == Format::image)
      refuse("this is a picture; give the mask's .yaml file");
    mask =
        std::make_shared<const Mask>(parse_mask(decoded(bytes, "UTF-8"), path.parent_path(), job));
  });
  if (path != "-") job.files.push_back(path.string());
  return mask;
}

void set_waypoints(const std::filesystem::path& path, Job& job, const ReadOptions& options) {
  within(source_name(path), [&] {
    require_no_sheet(options.targets_sheet, "`targets_sheet`");
    job.targets = parse_waypoints(read_text(path, options.encoding));
  });
  job.columns.clear();
  job.table.clear();
}

}  // namespace
}  // namespace gridtour::io

namespace gridtour {

Job read_job(const std::filesystem::path& path, const ReadOptions& options) {
  return io::job_from(path, [&] { return io::parse_file(path, options); });
}

Job read_puzzle(Puzzle puzzle, const std::filesystem::path& path) {
  return io::job_from(path, [&] { return io::parse_puzzle(puzzle, io::read_text(path, "UTF-8")); });
}

void read_targets(const std::filesystem::path& path, Job& job, const ReadOptions& options) {
  const std::string source = io::source_name(path);
  if (io::is_named_as_waypoints(path)) {
    io::set_waypoints(path, job, options);
  } else {
    io::set_targets(source, job, options, [&] { return io::read_bytes(path); });
  }
  if (job.source.empty()) job.source = source;
  if (path != "-") job.files.push_back(path.string());
}

void read_bins(const std::filesystem::path& path, Job& job, const ReadOptions& options) {
  io::add_from(io::source_name(path), job,
               [&] { io::parse_bin_table(io::read_bytes(path), job, options); });
  if (path != "-") job.files.push_back(path.string());
}

void read_keep_out(const std::filesystem::path& path, Job& job) {
  job.keep_out = io::mask_from(path, job);
  const auto is_graded = [](std::int8_t value) { return value > 0 && value < Mask::kOccupied; };
  if (const auto graded = std::ranges::count_if(job.keep_out->values, is_graded); graded > 0) {
    job.warnings.push_back(
        fmt::format("{}: only occupied cells are kept out of; Nav2 also gives a cost to the greys, "
                    "of which there are {}",
                    io::source_name(path), graded));
  }
}

void read_speed_mask(const std::filesystem::path& path, Job& job) {
  job.speed_mask = io::mask_from(path, job);
  const auto is_limit = [](std::int8_t value) { return value > 0 && value < Mask::kOccupied; };
  if (std::ranges::none_of(job.speed_mask->values, is_limit)) {
    job.warnings.push_back(
        io::source_name(path) +
        ": this speed mask limits nothing; that takes greys, and the mode scale or raw");
  }
}

void apply_targets(std::string_view table, const std::string& name, Job& job,
                   const ReadOptions& options) {
  io::set_targets(name, job, options, [&] { return std::string(table); });
}

std::vector<Plan> read_plans(const std::filesystem::path& path) {
  return io::within(io::source_name(path),
                    [&] { return io::parse_plans(io::read_text(path, "UTF-8")); });
}

std::vector<Plan> plans_from(std::string_view json, const std::string& name) {
  return io::within(name, [&] { return io::parse_plans(io::decoded(std::string(json), "UTF-8")); });
}

}  // namespace gridtour
