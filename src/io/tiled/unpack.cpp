#include "io/tiled/unpack.hpp"

#include <zlib.h>
#include <zstd.h>

#include <array>
#include <cstdint>
#include <memory>
#include <new>

#include "io/text/input.hpp"

namespace gridtour::io::tiled {
namespace {

constexpr std::size_t kUnpackedPiece = 1 << 14;

void append_within(std::string& bytes, std::string_view piece, std::size_t most) {
  if (bytes.size() + piece.size() > most) refuse("the data unpacks to more tiles than fit");
  bytes += piece;
}

std::string from_zlib(std::string packed, std::string_view compression, std::size_t most) {
  constexpr int kEitherHeader = 32;  // Of zlib or of gzip.
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());  // A file is under 4 GB.
  std::string bytes;
  std::array<char, kUnpackedPiece> piece{};
  for (int result = Z_OK; result != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    result = inflate(&stream, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END) {
      refuse("the {} data is damaged or cut short", compression);
    }
    append_within(bytes, {piece.data(), piece.size() - stream.avail_out}, most);
  }
  return bytes;
}

std::string from_zstd(std::string_view packed, std::size_t most) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                        ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  std::string bytes;
  std::array<char, kUnpackedPiece> piece{};
  for (std::size_t wanted = 1; wanted != 0;) {
    ZSTD_outBuffer output{piece.data(), piece.size(), 0};
    wanted = ZSTD_decompressStream(context.get(), &output, &input);
    const bool starved = wanted != 0 && input.pos == input.size && output.pos < output.size;
    if (ZSTD_isError(wanted) != 0 || starved) refuse("the zstd data is damaged or cut short");
    append_within(bytes, {piece.data(), output.pos}, most);
  }
  return bytes;
}

}  // namespace

std::string from_base64(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  unsigned held = 0;
  for (const char letter : text.substr(0, text.find_last_not_of("= \t\r\n") + 1)) {
    if (letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n') continue;
    const std::size_t digit = kDigits.find(letter);
    if (digit == std::string_view::npos) refuse("the data is not valid base64");
    bits = (bits & 0xFFU) << 6U | static_cast<std::uint32_t>(digit);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes += static_cast<char>(bits >> held);
  }
  return bytes;
}

std::string unpacked(std::string bytes, std::string_view compression, std::size_t most) {
  if (compression.empty()) return bytes;
  if (compression == "zstd") return from_zstd(bytes, most);
  if (compression != "zlib" && compression != "gzip") {
    refuse("the compression {} is not zlib, gzip or zstd", in_quotes(compression));
  }
  return from_zlib(std::move(bytes), compression, most);
}

}  // namespace gridtour::io::tiled
