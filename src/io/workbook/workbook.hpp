// An .xlsx file: which sheets it has, and where their parts are.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/workbook/sheet.hpp"

namespace gridtour::io {

/// By its first bytes. It may be of a kind that `with_sheet` refuses, with advice.
bool is_workbook(std::string_view bytes);

/// Of the sheets that have cells, with the hidden ones last.
std::vector<std::string> sheet_names(std::string_view bytes);

/// Hands `take` the sheet of that name, in any letter case, or else the first visible one. Errors
/// name the sheet; `key` is the mention that chooses another, such as "`sheet`".
void with_sheet(std::string_view bytes, const std::optional<std::string>& name,
                std::string_view key, const std::function<void(Sheet)>& take);

}  // namespace gridtour::io
