// What the command checks before it plans, so that a bad name does not cost a long search.
#pragma once

#include <filesystem>

namespace gridtour::io {

/// As `require_output_path`, for `save_pick_sheets` and `save_heat_map`.
void require_pick_sheets_path(const std::filesystem::path& path);
void require_heat_map_path(const std::filesystem::path& path);

}  // namespace gridtour::io
