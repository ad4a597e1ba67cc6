// Targets from YAML: as Nav2's RViz panel saves them, or as a list of poses.
#pragma once

#include <gridtour/job.hpp>

#include <filesystem>
#include <string_view>
#include <vector>

namespace gridtour::io {

bool is_named_as_waypoints(const std::filesystem::path& path);
std::vector<Target> parse_waypoints(std::string_view text);

}  // namespace gridtour::io
