// A table of bins is read as one of named points, so it may be written in all the same ways.
#include "io/tables/bin_table.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "io/tables/table_header.hpp"
#include "io/tables/targets.hpp"
#include "io/text/input.hpp"

namespace gridtour::io {
namespace {

/// The header of the bins' names: ours, or else the one that the targets use.
std::string name_header(const TableHeader& header, const ReadOptions& options) {
  if (header.column(Role::location)) return "location";
  for (const auto& [role, name] : options.columns) {
    const bool is_there =
        !name.empty() && std::ranges::count(header.cells, folded(name), folded) > 0;
    if (folded(role) == "location" && is_there) return name;
  }
  return header.column(Role::name) ? "name" : "";
}

}  // namespace

void parse_bins(const Table& table, Job& job, const ReadOptions& options) {
  constexpr std::string_view kNeeded = "a table of bins needs the columns location, x and y";
  const TableHeader header = find_table_header(table, {}, kNeeded);
  const std::string names = name_header(header, options);
  if (names.empty() || !header.has_positions()) {
    refuse("line {}: {}, but the row has {}", header.line, kNeeded, listed_headers(header));
  }
  ReadOptions as_points{.columns = {{"location", names}, {"name", ""}, {"load", ""}}};
  if (job.map) as_points.columns["z"] = "";
  Job points;
  parse_targets(table, points, as_points);
  BinTable bins;
  for (Target& point : points.targets) {
    if (point.name.empty()) refuse("the row for {},{} has no location", point.at.x, point.at.y);
    bins.add(point.name, std::move(point.at));
  }
  job.bins = std::make_shared<const BinTable>(std::move(bins));
  std::ranges::move(points.warnings, std::back_inserter(job.warnings));
}

}  // namespace gridtour::io
