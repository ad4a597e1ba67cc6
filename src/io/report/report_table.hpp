#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "job/mentions.hpp"

namespace gridtour::io {

/// A longer table loses its middle.
inline constexpr std::size_t kRowsInFull = 24;

struct Heading {
  std::string_view title;
  bool left_aligned = false;
};
using TableRow = std::vector<std::string>;

/// Writes aligned columns and a blank line. Empty columns are left out, and so is the middle of a
/// long table; `row` is called only for the rows that are shown.
void write_table(std::ostream& out, const std::vector<Heading>& headings, std::size_t count,
                 const std::function<TableRow(std::size_t)>& row, const Spelling& spelling);

}  // namespace gridtour::io
