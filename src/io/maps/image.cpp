#include "io/maps/image.hpp"

#include "io/maps/parsers.hpp"
#include "io/text/input.hpp"

namespace gridtour::io {
namespace {

/// Dark is darker than mid-grey, as the eye sees the pixel on white paper.
Ground wall_if_dark(const Pixel& pixel) {
  return (1 - pixel.brightness()) * pixel.alpha / pixel.full > 0.5 ? Ground::wall : Ground::floor;
}

/// Notices a picture in the shades that ROS saves.
class RobotShades {
 public:
  void add(const Pixel& pixel) {
    if (has_others_) return;
    constexpr int kFree = 254;
    const int shade = pixel.is_grey() ? pixel.red * kWhite / pixel.full : -1;
    has_unmapped_ = has_unmapped_ || shade == kUnmappedGrey;
    has_others_ = shade != 0 && shade != kUnmappedGrey && shade < kFree;
  }
  [[nodiscard]] bool found() const { return has_unmapped_ && !has_others_; }

 private:
  bool has_unmapped_ = false;
  bool has_others_ = false;
};

}  // namespace

MapData decode_image(std::string_view bytes, const PixelRule& rule) {
  if (bytes.empty()) refuse("the file is empty");
  const auto decode = bytes.starts_with("\x89PNG") ? decode_png
                      : bytes.starts_with("BM")    ? decode_bmp
                                                   : decode_netpbm;
  MapData map = decode(bytes, rule);
  map.default_moves = Moves::eight;
  return map;
}

Job parse_image(std::string_view bytes, bool has_yaml) {
  RobotShades shades;
  Job job{.map = Map(decode_image(bytes, [&shades](const Pixel& pixel) {
            shades.add(pixel);
            return wall_if_dark(pixel);
          }))};
  if (has_yaml || shades.found()) {
    job.warnings.emplace_back(
        "this looks like a robot's map; alone, it has its unmapped grey as floor, and pixels for "
        "metres. Give its .yaml file instead");
  }
  return job;
}

}  // namespace gridtour::io
