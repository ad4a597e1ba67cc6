// Pictures to grids, one cell a pixel.
#pragma once

#include <gridtour/map.hpp>

#include <functional>
#include <string_view>

namespace gridtour::io {

/// Each channel is from 0 to `full`, as stored: no gamma is applied.
struct Pixel {
  int red;
  int green;
  int blue;
  int alpha;
  int full;

  /// From 0 to 1, as the eye sees it: by the weights of ITU-R BT.601.
  [[nodiscard]] double brightness() const {
    return (0.299 * red + 0.587 * green + 0.114 * blue) / full;
  }
  [[nodiscard]] bool is_grey() const { return red == green && green == blue; }
};

inline constexpr int kWhite = 255;
/// What ROS saves for space that the robot has not seen.
inline constexpr int kUnmappedGrey = 205;

using PixelRule = std::function<Ground(const Pixel&)>;

/// A PNG, BMP, PGM or PPM picture, whatever its file is called.
MapData decode_image(std::string_view bytes, const PixelRule& rule);
MapData decode_png(std::string_view bytes, const PixelRule& rule);
MapData decode_bmp(std::string_view bytes, const PixelRule& rule);
MapData decode_netpbm(std::string_view bytes, const PixelRule& rule);

}  // namespace gridtour::io
