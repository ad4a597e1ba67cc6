// PGM and PPM pictures, plain and raw.
#include "io/maps/image.hpp"
#include "io/text/numbers.hpp"
#include "io/text/scanner.hpp"

namespace gridtour::io {
namespace {

constexpr int kLargestByte = 255;
constexpr int kLargestSample = 65535;

class NetpbmReader {
 public:
  /// `bytes` follow the magic number.
  NetpbmReader(std::string_view bytes, bool raw) : scanner_(bytes), raw_(raw) {}

  MapData read(bool colour, const PixelRule& rule) {
    const std::int64_t width = next_number("the width");
    const std::int64_t height = next_number("the height");
    Map::require_size(width, height);
    read_largest_value();
    const std::int64_t bytes = width * height * (colour ? 3 : 1) * (raw_ && is_wide() ? 2 : 1);
    if (std::ssize(raster_) < bytes) {
      refuse("the picture is cut short: it lacks some of its {} x {} pixels", width, height);
    }
    MapData map{.width = static_cast<int>(width), .height = static_cast<int>(height)};
    map.ground.resize(width * height);
    for (Ground& ground : map.ground) {
      const int red = next_sample();
      const int green = colour ? next_sample() : red;
      const int blue = colour ? next_sample() : red;
      ground = rule({red, green, blue, full_, full_});
    }
    return map;
  }

 private:
  [[nodiscard]] bool is_wide() const { return full_ > kLargestByte; }

  std::int64_t next_number(std::string_view what) {
    while (scanner_.skip_separators(), scanner_.rest().starts_with('#')) scanner_.line();
    const std::string_view word = scanner_.word();
    const std::size_t comment = word.find('#');
    if (comment != std::string_view::npos) scanner_.line();
    return parse_whole(word.substr(0, comment), what);
  }

  void read_largest_value() {
    const std::int64_t full = next_number("the largest grey value");
    if (full < 1 || full > kLargestSample) {
      refuse("the largest grey value {} is not from 1 to {}", full, kLargestSample);
    }
    full_ = static_cast<int>(full);
    // One white space ends the header: the next byte is a pixel, whatever it looks like.
    raster_ = scanner_.rest().substr(scanner_.at_end() ? 0 : 1);
  }

  int next_byte() {
    const auto byte = static_cast<unsigned char>(raster_.front());
    raster_.remove_prefix(1);
    return byte;
  }

  int next_sample() {
    std::int64_t sample = raw_ ? next_byte() : next_number("a pixel");
    if (raw_ && is_wide()) sample = sample * (kLargestByte + 1) + next_byte();
    if (sample < 0 || sample > full_) refuse("the pixel {} is not from 0 to {}", sample, full_);
    return static_cast<int>(sample);
  }

  Scanner scanner_;
  bool raw_;
  int full_ = 1;
  std::string_view raster_;
};

}  // namespace

MapData decode_netpbm(std::string_view bytes, const PixelRule& rule) {
  const std::string_view magic = bytes.substr(0, 2);
  const bool raw = magic == "P5" || magic == "P6";
  if (!raw && magic != "P2" && magic != "P3") {
    refuse("this is not a PNG or PGM picture, nor a BMP; save it as one");
  }
  return NetpbmReader(bytes.substr(2), raw).read(magic == "P3" || magic == "P6", rule);
}

}  // namespace gridtour::io
