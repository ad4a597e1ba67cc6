#pragma once

#include <optional>
#include <string>

#include "io/workbook/number_format.hpp"
#include "io/workbook/sheet.hpp"

namespace gridtour::io {

/// The XML of a worksheet, and what the rest of its workbook says about its cells.
struct SheetParts {
  std::string cells{};
  std::optional<std::string> shared_strings{};
  std::optional<std::string> styles{};
  Epoch epoch = Epoch::from_1900;
  bool awaits_calculation = false;  ///< Its formulas are to be worked out when it is opened.
};

Sheet read_sheet(SheetParts parts);

}  // namespace gridtour::io
