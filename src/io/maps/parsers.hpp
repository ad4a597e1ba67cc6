// One parser a format. Text has been through `decoded`; the caller adds the file's name to errors.
#pragma once

#include <gridtour/read.hpp>

#include <filesystem>
#include <string_view>
#include <vector>

#include "io/workbook/sheet.hpp"

namespace gridtour::io {

Job parse_text_map(std::string_view text);
Job parse_movingai(std::string_view text);
/// `floor` lists further text that is floor.
Job parse_layout(std::string_view text, const std::vector<std::string>& floor = {});
Job parse_layout_sheet(Sheet sheet, const std::vector<std::string>& floor = {});
Job parse_tiles(std::string_view text, const ReadOptions& options);
/// `has_yaml` says that a YAML file of the same name lies beside the picture.
Job parse_image(std::string_view bytes, bool has_yaml = false);
/// The picture's path is relative to `folder`.
Job parse_ros_map(std::string_view text, const std::filesystem::path& folder);
/// The same kind of file as a filter mask. The job gets only the warnings and the picture's path.
Mask parse_mask(std::string_view text, const std::filesystem::path& folder, Job& job);

}  // namespace gridtour::io
