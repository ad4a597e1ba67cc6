// Tables as the page meets them: before anyone has said which column is which.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/read.hpp>

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/tables/rows.hpp"
#include "io/tables/table_header.hpp"
#include "requests.hpp"

namespace gridtour::web {

using Columns = std::map<std::string, std::string>;  ///< From our names to a table's headers.

struct Row {
  std::size_t line = 0;
  std::vector<std::string> cells;
};

/// Where a job's table is, and how it is read.
struct TableSource {
  std::string file;
  std::optional<std::string> sheet{};
  std::string encoding = "UTF-8";
  Columns columns{};

  /// `key` is "targets" or "bins", and must name a file.
  static TableSource of(const Message& job, const std::string& key);

  void open(const std::function<void(const io::Table&)>& take) const;
};

/// The header under `columns`; if they give no places, under the usual names for places too.
io::TableHeader header_of(const io::Table& table, const Columns& columns);

/// At most `most` rows that hold anything, from this line on.
std::vector<Row> rows_from(const io::Table& table, char separator, std::size_t line,
                           std::size_t most);

/// The columns whose headers are usual names for ours.
Columns columns_by_name(std::span<const std::string> headers);

struct BinColumn {
  std::string header;
  bool needs_levels = false;
};

/// The column that most often names one of the job's bins.
std::optional<BinColumn> column_of_bins(const Job& job, std::span<const std::string> headers,
                                        std::span<const Row> rows);

}  // namespace gridtour::web
