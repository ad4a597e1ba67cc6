// BMP pictures, through stb_image. That takes a file that is cut short for black, and does not
// know run-length encoding, so both are dealt with first.
#ifndef __clang_analyzer__  // The library's own code is not ours to analyse.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb/stb_image.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>

#include "io/maps/image.hpp"
#include "io/text/input.hpp"

namespace gridtour::io {
namespace {

class BmpFile {
 public:
  explicit BmpFile(std::string_view bytes) : bytes_(bytes) {
    if (field(kHeaderSizeAt, 4) < kLeastHeaderSize)
      refuse("the BMP picture is of an old kind; save it as PNG");
    width_ = static_cast<std::int32_t>(field(kWidthAt, 4));
    height_ = std::abs(std::int64_t{static_cast<std::int32_t>(field(kHeightAt, 4))});
    Map::require_size(width_, height_);
    offset_ = field(kOffsetAt, 4);
    bits_ = field(kBitsAt, 2);
    palette_at_ = kHeaderSizeAt + field(kHeaderSizeAt, 4);
    if (offset_ < palette_at_ || bits_ == 0) refuse("the BMP picture's header is damaged");
    if (offset_ > std::ssize(bytes)) refuse_short();
    row_bytes_ = (width_ * bits_ + 31) / 32 * 4;
  }

  /// The same picture with no compression, and a colour for every index that a pixel may have.
  [[nodiscard]] std::string plain() const {
    std::string file(bytes_.substr(0, offset_));
    if (bits_ <= kIndexBits) file.resize(palette_at_ + (std::int64_t{4} << bits_));
    set_field(file, kOffsetAt, file.size());
    const std::int64_t compression = field(kCompressionAt, 4);
    if (compression == kRunLengths && bits_ == kIndexBits) {
      set_field(file, kCompressionAt, 0);
      return file + unpacked_runs();
    }
    if (compression != 0 && compression != kBitFields) {
      refuse("the BMP picture's compression is not known; save it as PNG");
    }
    if (offset_ + row_bytes_ * height_ > std::ssize(bytes_)) refuse_short();
    return file.append(bytes_.substr(offset_, row_bytes_ * height_));
  }

 private:
  static constexpr int kOffsetAt = 10;
  static constexpr int kHeaderSizeAt = 14;
  static constexpr int kWidthAt = 18;
  static constexpr int kHeightAt = 22;
  static constexpr int kBitsAt = 28;
  static constexpr int kCompressionAt = 30;
  static constexpr int kLeastHeaderSize = 40;
  static constexpr int kIndexBits = 8;
  static constexpr int kRunLengths = 1;
  static constexpr int kBitFields = 3;

  [[noreturn]] static void refuse_short() { refuse("the BMP picture is cut short"); }

  /// Least byte first.
  [[nodiscard]] std::int64_t field(std::int64_t at, int size) const {
    if (at + size > std::ssize(bytes_)) refuse_short();
    std::int64_t value = 0;
    while (size-- > 0) value = value << CHAR_BIT | static_cast<unsigned char>(bytes_[at + size]);
    return value;
  }

  static void set_field(std::string& file, int at, std::size_t value) {
    for (int k = 0; k < 4; ++k, value >>= CHAR_BIT) file[at + k] = static_cast<char>(value);
  }

  /// Each pair of bytes is a count and an index, or 0 and an order.
  [[nodiscard]] std::string unpacked_runs() const {
    enum Order : std::uint8_t { end_row, end_picture, skip };
    constexpr int kBestCompression = 128;
    if (width_ * height_ / kBestCompression > std::ssize(bytes_)) refuse_short();
    std::string rows(row_bytes_ * height_, '\0');
    std::int64_t at = offset_;
    std::int64_t x = 0;
    std::int64_t y = 0;
    const auto put = [&](std::int64_t index) {
      if (x < width_) rows[y * row_bytes_ + x++] = static_cast<char>(index);
    };
    while (y < height_) {
      const std::int64_t count = field(at++, 1);
      const std::int64_t value = field(at++, 1);
      if (count > 0) {
        for (std::int64_t k = 0; k < count; ++k) put(value);
      } else if (value == end_picture) {
        break;
      } else if (value == end_row) {
        x = 0;
        ++y;
      } else if (value == skip) {
        x += field(at++, 1);
        y += field(at++, 1);
      } else {
        for (std::int64_t k = 0; k < value; ++k) put(field(at++, 1));
        at += value % 2;
      }
    }
    return rows;
  }

  std::string_view bytes_;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;
  std::int64_t bits_ = 0;
  std::int64_t palette_at_ = 0;
  std::int64_t offset_ = 0;  // Of the pixels.
  std::int64_t row_bytes_ = 0;
};

}  // namespace

MapData decode_bmp(std::string_view bytes, const PixelRule& rule) {
  const std::string file = BmpFile(bytes).plain();
  if (file.size() > INT_MAX) refuse("the BMP picture is too large");
  MapData map;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                            static_cast<int>(file.size()), &map.width, &map.height, nullptr,
                            STBI_rgb_alpha),
      stbi_image_free);
  if (!pixels) refuse("the BMP picture is damaged: {}", stbi_failure_reason());
  map.ground.resize(static_cast<std::size_t>(map.width) * map.height);
  const stbi_uc* next = pixels.get();
  for (Ground& ground : map.ground) {
    ground = rule({next[0], next[1], next[2], next[3], kWhite});
    next += STBI_rgb_alpha;
  }
  return map;
}

}  // namespace gridtour::io
