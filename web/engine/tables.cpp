#include "tables.hpp"

#include <gridtour/limits.hpp>

#include <algorithm>
#include <utility>

#include "io/tables/table.hpp"
#include "io/text/input.hpp"
#include "io/workbook/workbook.hpp"

namespace gridtour::web {
namespace {

bool gives_places(const io::TableHeader& header) {
  return header.has_positions() || header.column(io::Role::location);
}

/// The job's map and bins alone; a job with neither if they cannot be read.
Job names_of_places(const Message& keys) {
  try {
    return job_of(keys);
  } catch (const InputError&) {
    return {};
  }
}

Message listed(std::span<const Row> rows) {
  Message list = Message::array();
  for (const Row& row : rows) list.push_back({{"line", row.line}, {"cells", row.cells}});
  return list;
}

}  // namespace

TableSource TableSource::of(const Message& job, const std::string& key) {
  const auto text = [&](const std::string& name) -> std::optional<std::string> {
    const auto found = job.find(name);
    if (found == job.end() || !found->is_string()) return std::nullopt;
    return found->get<std::string>();
  };
  TableSource source{job.at(key), text(key + "_sheet")};
  source.encoding = text(key + "_encoding").value_or(text("encoding").value_or(source.encoding));
  const Message columns = job.value("columns", Message::object());
  for (const auto& entry : columns.items()) {
    if (entry.value().is_string()) source.columns[entry.key()] = entry.value();
  }
  return source;
}

void TableSource::open(const std::function<void(const io::Table&)>& take) const {
  io::within(file, [&] {
    std::string bytes = io::read_bytes(file);
    if (!io::is_workbook(bytes))
      return take(io::TextTable(io::decoded(std::move(bytes), encoding)));
    io::with_sheet(bytes, sheet, "`targets_sheet`", [&](io::Sheet cells) {
      cells.unmerge([](std::string_view /*text*/) { return io::Sheet::Spread::down; });
      take(cells);
    });
  });
}

io::TableHeader header_of(const io::Table& table, const Columns& columns) {
  io::TableHeader header = io::likeliest_header(table, columns);
  if (gives_places(header)) return header;
  for (Row& row : rows_from(table, header.separator, 1, limits::kTitleRows)) {
    const Columns likely = columns_by_name(row.cells);
    if (likely.contains("location") || (likely.contains("x") && likely.contains("y"))) {
      if (row.line == header.line) return header;
      return {header.separator, row.line, std::move(row.cells)};
    }
  }
  return header;
}

std::vector<Row> rows_from(const io::Table& table, char separator, std::size_t line,
                           std::size_t most) {
  std::vector<Row> found;
  const auto rows = table.rows(separator);
  try {
    while (found.size() < most && rows->next()) {
      const auto cells = rows->cells();
      if (rows->line() < line || std::ranges::all_of(cells, &std::string::empty)) continue;
      found.push_back({rows->line(), {cells.begin(), cells.end()}});
    }
  } catch (const InputError&) {
    return found;  // Reading the job reports the broken row.
  }
  return found;
}

Message preview_table(const Message& request) {
  constexpr std::size_t kFirstRows = 30;
  const TableSource source = TableSource::of(request.at("job"), request.at("key"));
  Message reply;
  source.open([&](const io::Table& table) {
    const io::TableHeader header = header_of(table, source.columns);
    std::vector<Row> rows = rows_from(table, header.separator, header.line + 1, kFirstRows);
    Columns read;
    for (const std::string_view role : io::role_names()) {
      if (const auto column = header.column(role)) read[std::string(role)] = header.cells[*column];
    }
    Columns likely = columns_by_name(header.cells);
    const auto bins = column_of_bins(names_of_places(request.at("floor")), header.cells, rows);
    if (bins) {
      std::erase_if(likely, [&](const auto& match) { return match.second == bins->header; });
      likely["location"] = bins->header;
    }
    for (const std::size_t line : request.at("lines").get<std::vector<std::size_t>>()) {
      if (rows.empty() || line <= rows.back().line) continue;
      for (Row& row : rows_from(table, header.separator, line, 1)) rows.push_back(std::move(row));
    }
    reply = {{"header", {{"line", header.line}, {"cells", header.cells}}},
             {"rows", listed(rows)},
             {"read", read},
             {"likely", likely},
             {"needsLevels", bins && bins->needs_levels}};
  });
  return reply;
}

}  // namespace gridtour::web
