// PNG pictures, a row at a time. libpng's simplified interface would apply gamma, and so move
// greys across a robot map's thresholds.
#include <png.h>

#include <csetjmp>
#include <cstring>
#include <new>
#include <string>
#include <vector>

#include "io/maps/image.hpp"
#include "io/text/input.hpp"

namespace gridtour::io {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : unread_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  MapData read(const PixelRule& rule) {
    if (info_ == nullptr) throw std::bad_alloc();
    guarded([this] { read_header(); });
    const png_uint_32 width = png_get_image_width(png_, info_);
    const png_uint_32 height = png_get_image_height(png_, info_);
    Map::require_size(width, height);
    constexpr std::size_t kBestCompression = 1032;
    if (png_get_rowbytes(png_, info_) * height / kBestCompression > unread_.size()) {
      refuse("the PNG picture is cut short: it lacks some of its {} x {} pixels", width, height);
    }
    guarded([this] { ask_for_wide_rgba(); });
    MapData map{.width = static_cast<int>(width), .height = static_cast<int>(height)};
    map.ground.resize(static_cast<std::size_t>(width) * height);
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) {
      read_pass({0, 0}, {1, 1}, rule, map);
      return map;
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      read_pass({PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                {PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)}, rule, map);
    }
    return map;
  }

 private:
  static constexpr int kFull = 0xFFFF;

  [[noreturn]] static void on_error(png_structp png, const char* message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->fault_ = message;
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, const char* /*message*/) {}
  static void on_read(png_structp png, png_bytep into, std::size_t size) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (unread.size() < size) png_error(png, "it is cut short");
    std::memcpy(into, unread.data(), size);
    unread.remove_prefix(size);
  }

  /// libpng reports errors by a long jump, so `call` must hold nothing that needs destroying.
  template <class Call>
  void guarded(Call call) {
    if (setjmp(png_jmpbuf(png_)) != 0) refuse("the PNG picture is damaged: {}", fault_);
    call();
  }

  void read_header() {
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Ours has the better message.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
  }

  void ask_for_wide_rgba() {
    png_set_expand_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, kFull, PNG_FILLER_AFTER);
    png_read_update_info(png_, info_);
  }

  void read_pass(Cell first, Cell step, const PixelRule& rule, MapData& map) {
    if (first.x >= map.width) return;
    std::vector<png_byte> row(png_get_rowbytes(png_, info_));
    for (int y = first.y; y < map.height; y += step.y) {
      guarded([&] { png_read_row(png_, row.data(), nullptr); });
      const png_byte* next = row.data();
      const auto sample = [&next] {
        const int value = png_get_uint_16(next);
        next += 2;
        return value;
      };
      for (int x = first.x; x < map.width; x += step.x) {
        map.ground[static_cast<std::size_t>(y) * map.width + x] =
            rule({sample(), sample(), sample(), sample(), kFull});
      }
    }
  }

  std::string_view unread_;
  std::string fault_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

MapData decode_png(std::string_view bytes, const PixelRule& rule) {
  return PngReader(bytes).read(rule);
}

}  // namespace gridtour::io
