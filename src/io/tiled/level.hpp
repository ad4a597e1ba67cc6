// An orthogonal level from the Tiled editor, in XML (.tmx) or JSON (.tmj).
#pragma once

#include <gridtour/read.hpp>

#include <filesystem>
#include <optional>
#include <string_view>

namespace gridtour::io {

/// Tilesets and templates are looked for from `folder`; with none, no file is opened.
Job parse_tiled(std::string_view text, const ReadOptions& options,
                const std::optional<std::filesystem::path>& folder);

}  // namespace gridtour::io
