// The maps of ROS's map_server and Nav2: a YAML file of settings, and a picture.
#include <yaml-cpp/yaml.h>
#include <gridtour/limits.hpp>

#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "io/maps/image.hpp"
#include "io/maps/parsers.hpp"
#include "io/text/input.hpp"
#include "io/text/numbers.hpp"
#include "io/text/wording.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

struct OccupancyRule {
  bool raw = false;
  bool trinary = true;
  bool negate = false;
  double free = 0;
  double occupied = 1;

  /// From 0 to 1, with the colours averaged; nothing where the picture says that it is not known.
  [[nodiscard]] std::optional<double> occupancy(const Pixel& pixel) const {
    const int light = pixel.red + pixel.green + pixel.blue;
    const int white = 3 * pixel.full;
    if (raw) {
      const double percent = std::round(static_cast<double>(light) / white * kWhite);
      return percent > 100 ? std::nullopt : std::optional(percent / 100);
    }
    if (pixel.alpha < pixel.full) return std::nullopt;
    return static_cast<double>(negate ? light : white - light) / white;
  }

  /// As Nav2's map server publishes it.
  [[nodiscard]] std::int8_t percent(const Pixel& pixel) const {
    const std::optional<double> value = occupancy(pixel);
    if (!value) return Mask::kUnknown;
    if (raw) return static_cast<std::int8_t>(std::lround(*value * 100));
    if (*value <= free) return 0;
    if (*value >= occupied) return Mask::kOccupied;
    if (trinary) return Mask::kUnknown;
    return static_cast<std::int8_t>(std::lround((*value - free) / (occupied - free) * 100));
  }

  Ground operator()(const Pixel& pixel) const {
    const std::optional<double> value = occupancy(pixel);
    if (!value) return Ground::unknown;
    if (*value >= occupied) return Ground::wall;
    return *value <= free ? Ground::floor : Ground::unknown;
  }
};

/// Counts the pixels that Nav2 reads in another way.
class Nav2Differences {
 public:
  void add(const Pixel& pixel, Ground ground, const OccupancyRule& rule) {
    if (!rule.trinary && ground == Ground::unknown && rule.occupancy(pixel)) ++graded_;
    if (pixel.is_grey()) return;
    const auto grey = static_cast<int>(std::lround(pixel.brightness() * pixel.full));
    if (rule({grey, grey, grey, pixel.alpha, pixel.full}) != ground) ++coloured_;
  }

  void warn(std::vector<std::string>& warnings) const {
    if (graded_ > 0) {
      warnings.push_back(fmt::format(
          "what lies between the thresholds ({}) is unknown here, though Nav2 gives it a cost in "
          "this mode; raise free_thresh to make it floor",
          counted(graded_, "cell")));
    }
    if (coloured_ > 0) {
      warnings.push_back(
          fmt::format("colours are averaged here, but Nav2 since Jazzy weights them, which changes "
                      "{}; save the "
                      "picture in greys",
                      counted(coloured_, "cell")));
    }
  }

 private:
  std::size_t graded_ = 0;
  std::size_t coloured_ = 0;
};

YAML::Node load_settings(std::string_view text) {
  if (trimmed(text).empty()) refuse("the file is empty");
  checked_count(std::ssize(text), limits::kYamlBytes, "bytes");
  try {
    const YAML::Node settings = YAML::Load(std::string(text));
    if (!settings.IsMap()) refuse("expected keys such as image, resolution and origin");
    return settings;
  } catch (const YAML::Exception& error) {
    refuse("line {}: not valid YAML: {}", error.mark.line + 1, printable(error.msg));
  }
}

std::string setting(const YAML::Node& settings, const std::string& key) {
  const YAML::Node value = settings[key];
  if (!value || value.IsNull()) refuse("the key {} is missing", key);
  if (!value.IsScalar() || value.Scalar().empty()) refuse("{}: expected one value", key);
  return value.Scalar();
}

double threshold(const YAML::Node& settings, const std::string& key) {
  const double value = parse_number(setting(settings, key), key);
  if (value < 0 || value > 1) refuse("{} is {}; it must be from 0 to 1", key, value);
  return value;
}

OccupancyRule occupancy_rule(const YAML::Node& settings) {
  const bool has_mode = settings["mode"] && !settings["mode"].IsNull();
  const std::string mode = has_mode ? folded(setting(settings, "mode")) : "trinary";
  if (mode != "trinary" && mode != "scale" && mode != "raw") {
    refuse("mode: {} is not one of: trinary, scale, raw", in_quotes(mode));
  }
  OccupancyRule rule{.raw = mode == "raw",
                     .trinary = mode == "trinary",
                     .free = threshold(settings, "free_thresh"),
                     .occupied = threshold(settings, "occupied_thresh")};
  if (rule.free > rule.occupied) refuse("free_thresh is above occupied_thresh");
  const std::string negate = setting(settings, "negate");
  if (!YAML::convert<bool>::decode(settings["negate"], rule.negate)) {
    rule.negate = parse_whole(negate, "negate") != 0;
  }
  return rule;
}

Frame frame_from(const YAML::Node& settings, std::vector<std::string>& warnings) {
  const double resolution = parse_number(setting(settings, "resolution"), "resolution");
  const YAML::Node origin = settings["origin"];
  if (!origin) refuse("the key origin is missing");
  if (!origin.IsSequence() || origin.size() < 2 || origin.size() > 3) {
    refuse("origin: expected [x, y, yaw]");
  }
  if (origin.size() == 3 && to_number(origin[2].Scalar()) != 0.0) {
    warnings.push_back(
        fmt::format("the origin's yaw, {}, is ignored", printable(origin[2].Scalar())));
  }
  return {{parse_number(origin[0].Scalar(), "the origin's x"),
           parse_number(origin[1].Scalar(), "the origin's y")},
          resolution};
}

}  // namespace

Mask parse_mask(std::string_view text, const std::filesystem::path& folder, Job& job) {
  const YAML::Node settings = load_settings(text);
  const std::filesystem::path picture = folder / setting(settings, "image");
  const Frame frame = frame_from(settings, job.warnings);
  if (frame.resolution <= 0) refuse("the resolution {} is not a positive length", frame.resolution);
  const OccupancyRule rule = occupancy_rule(settings);
  // The decoders keep a byte for each pixel, and do not look at it.
  const MapData pixels = within("image: " + picture.string(), [&] {
    return decode_image(read_bytes(picture), [&](const Pixel& pixel) {
      return std::bit_cast<Ground>(rule.percent(pixel));
    });
  });
  Mask mask{pixels.width, pixels.height, frame, std::vector<std::int8_t>(pixels.ground.size())};
  std::memcpy(mask.values.data(), pixels.ground.data(), mask.values.size());
  job.files.push_back(picture.string());
  return mask;
}

Job parse_ros_map(std::string_view text, const std::filesystem::path& folder) {
  const YAML::Node settings = load_settings(text);
  Job job;
  const std::filesystem::path picture = folder / setting(settings, "image");
  const Frame frame = frame_from(settings, job.warnings);
  const OccupancyRule rule = occupancy_rule(settings);
  // The other modes save unmapped space as transparent, or as a value above 100.
  if (rule.trinary &&
      rule({kUnmappedGrey, kUnmappedGrey, kUnmappedGrey, kWhite, kWhite}) == Ground::floor) {
    job.warnings.push_back(fmt::format(
        "free_thresh {} makes the grey of unmapped space ({}) floor; 0.196 keeps it unknown",
        rule.free, kUnmappedGrey));
  }
  Nav2Differences differences;
  MapData map = within("image: " + picture.string(), [&] {
    return decode_image(read_bytes(picture), [&](const Pixel& pixel) {
      const Ground ground = rule(pixel);
      differences.add(pixel, ground, rule);
      return ground;
    });
  });
  differences.warn(job.warnings);
  map.frame = frame;
  job.files.push_back(picture.string());
  job.map = Map(std::move(map));
  return job;
}

}  // namespace gridtour::io
