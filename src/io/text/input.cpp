#include "io/text/input.hpp"

#include <iconv.h>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <system_error>

#include "base/text.hpp"

namespace gridtour::io {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;

void require_file_size(std::uintmax_t bytes) {
  if (bytes > static_cast<std::uintmax_t>(limits::kFileBytes)) {
    refuse("the file is past the limit of {} bytes", limits::kFileBytes);
  }
}

[[noreturn]] void refuse_unreadable() {
  refuse("cannot be read: {}", std::generic_category().message(errno));
}

std::string read_to_end(std::FILE* file, std::size_t expected) {
  std::string bytes;
  bytes.reserve(expected);
  std::array<char, kChunkBytes> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) {
    require_file_size(bytes.size() + count);
    bytes.append(chunk.data(), count);
  }
  if (std::ferror(file) != 0) refuse_unreadable();
  return bytes;
}

[[noreturn]] void refuse_encoding(std::string_view good_text, const std::string& encoding) {
  refuse(
      "line {}: this is not {} text; save the file as UTF-8, or name its encoding, such as "
      "windows-1252 or utf-16, with `encoding` (for every file) or `read_targets(encoding)`",
      line_at(good_text, good_text.size()), printable(encoding));
}

std::string to_utf8(std::string bytes, const std::string& encoding) {
  if (encoding == "UTF-8" && is_ascii(bytes)) return bytes;  // iconv would only copy it, slowly.
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    refuse("`encoding`: {} is not a known encoding", in_quotes(encoding));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  text.reserve(bytes.size());
  std::array<char, kChunkBytes> chunk{};
  char* in = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    char* out = chunk.data();
    std::size_t room = chunk.size();
    const bool failed = iconv(opened, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG;
    text.append(chunk.data(), out);
    if (failed) refuse_encoding(text, encoding);
  }
  // Some encodings hold the last letter back, in case an accent follows.
  char* out = chunk.data();
  std::size_t room = chunk.size();
  iconv(opened, nullptr, nullptr, &out, &room);
  text.append(chunk.data(), out);
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t next = kept; next < text.size(); ++next) {
    if (text[next] == '\r' && text[next + 1] == '\n') continue;
    text[kept++] = text[next] == '\r' ? '\n' : text[next];
  }
  text.resize(kept);
}

}  // namespace

std::string source_name(const std::filesystem::path& path) {
  return path == "-" ? "standard input" : path.string();
}

std::string extension_of(const std::filesystem::path& path) {
  return folded(path.extension().string());
}

std::string read_bytes(const std::filesystem::path& path) {
  if (path == "-") return read_to_end(stdin, 0);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      std::fopen(path.string().c_str(), "rb"), std::fclose);
  if (!file) refuse_unreadable();
  std::error_code unsized;  // A pipe has no size.
  const std::uintmax_t size = std::filesystem::file_size(path, unsized);
  if (!unsized) require_file_size(size);
  return read_to_end(file.get(), unsized ? 0 : size);
}

std::string decoded(std::string bytes, const std::string& encoding) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    refuse("this is a workbook, not text; only a layout or a table is read from one");
  }
  const std::string used = bytes.starts_with(kByteOrderMark) ? "UTF-8" : encoding;
  std::string text = to_utf8(std::move(bytes), used);
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    refuse_encoding(std::string_view(text).substr(0, zero), used);
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  unify_line_ends(text);
  return text;
}

std::string read_text(const std::filesystem::path& path, const std::string& encoding) {
  return decoded(read_bytes(path), encoding);
}

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;  // With no early exit, the loop is vectorised.
  for (const unsigned char byte : text) bits |= byte;
  return bits <= '\x7F';
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

std::string printable(std::string_view text) {
  constexpr std::size_t kShownBytes = 60;
  std::size_t kept = std::min(text.size(), kShownBytes);
  while (kept > 0 && kept < text.size() && continues_letter(text[kept])) --kept;
  std::string shown(text.substr(0, kept));
  std::ranges::replace_if(
      shown, [](unsigned char byte) { return byte < ' ' || byte == '\x7F'; }, ' ');
  return kept < text.size() ? shown + "..." : shown;
}

std::string in_quotes(std::string_view text) { return '"' + printable(text) + '"'; }

}  // namespace gridtour::io
