#include "io/tables/waypoints.hpp"

#include <yaml-cpp/yaml.h>
#include <gridtour/limits.hpp>

#include <cmath>
#include <string>

#include "base/text.hpp"
#include "io/text/input.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

constexpr int kLongestWaypointName = 1000;  // An alias could repeat a long one endlessly.

double pose_number(const YAML::Node& value, std::string_view what) {
  if (!value || !value.IsScalar()) refuse("expected a number for {}", what);
  return checked_coordinate(parse_number(value.Scalar(), what));
}

/// Of a quaternion with w first, which need not have length 1.
double yaw_of_orientation(const YAML::Node& parts) {
  if (!parts.IsSequence() || parts.size() != 4) refuse("orientation: expected [w, x, y, z]");
  const double w = pose_number(parts[0], "the orientation's w");
  const double x = pose_number(parts[1], "the orientation's x");
  const double y = pose_number(parts[2], "the orientation's y");
  const double z = pose_number(parts[3], "the orientation's z");
  return std::atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z);
}

Target waypoint_from(const YAML::Node& entry, const std::string& key) {
  if (!entry.IsMap()) refuse("expected a waypoint, with x and y, or with a pose");
  Target target;
  if (const YAML::Node pose = entry["pose"]) {
    if (!pose.IsSequence() || pose.size() < 2 || pose.size() > 3)
      refuse("pose: expected [x, y, z]");
    target.at = {pose_number(pose[0], "x"), pose_number(pose[1], "y")};
  } else {
    target.at = {pose_number(entry["x"], "x"), pose_number(entry["y"], "y")};
  }
  if (const YAML::Node yaw = entry["yaw"]; yaw && !yaw.IsNull()) {
    target.rules.edit().yaw = pose_number(yaw, "yaw");
  } else if (const YAML::Node orientation = entry["orientation"]) {
    target.rules.edit().yaw = yaw_of_orientation(orientation);
  }
  const YAML::Node name = entry["name"];
  target.name = name && name.IsScalar() ? name.Scalar() : key;
  checked_count(std::ssize(target.name), kLongestWaypointName, "bytes in the name");
  return target;
}

YAML::Node waypoints_in(const YAML::Node& file) {
  if (!file.IsMap()) return file;
  if (const YAML::Node listed = file["waypoints"]) return listed;
  if (file["image"]) refuse("this is a robot map's settings, not a list of waypoints");
  if (file.size() != 1) refuse("expected a list of waypoints, bare or under one key");
  return file.begin()->second;
}

std::vector<Target> targets_from_yaml(const YAML::Node& list) {
  if (!list.IsMap() && !list.IsSequence())
    refuse("expected a list of waypoints, bare or under one key");
  std::vector<Target> targets;
  for (const auto& item : list) {
    const YAML::Node entry = list.IsMap() ? item.second : YAML::Node(item);
    const std::string key = list.IsMap() ? item.first.Scalar() : "";
    targets.push_back(on_line(entry.Mark().line + 1, [&] { return waypoint_from(entry, key); }));
  }
  return targets;
}

}  // namespace

bool is_named_as_waypoints(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".yaml" || extension == ".yml";
}

std::vector<Target> parse_waypoints(std::string_view text) {
  if (trimmed(text).empty()) refuse("the file is empty");
  checked_count(std::ssize(text), limits::kWaypointBytes, "bytes");
  try {
    return targets_from_yaml(waypoints_in(YAML::Load(std::string(text))));
  } catch (const YAML::Exception& error) {
    refuse("line {}: not valid YAML: {}", error.mark.line + 1, printable(error.msg));
  }
}

}  // namespace gridtour::io
