#include "io/workbook/archive.hpp"

#include <zip.h>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <new>

#include "io/text/input.hpp"

namespace gridtour::io {

void refuse_damaged(std::string_view cause) {
  refuse(
      "this is a workbook that is damaged or cut short ({}); open it, and save it again as .xlsx",
      cause);
}

Archive::Archive(std::string_view bytes) : zip_(nullptr, zip_discard), packed_(bytes.size()) {
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  if (source == nullptr) throw std::bad_alloc();
  zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (zip_) return;
  zip_source_free(source);
  refuse_damaged("its list of parts cannot be read");
}

std::int64_t Archive::index_of(std::string name) const {
  const std::int64_t index = zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE);
  if (index >= 0) return index;
  std::ranges::replace(name, '/', '\\');  // As some libraries on Windows write them.
  return zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE);
}

std::vector<std::string> Archive::names() const {
  std::vector<std::string> names;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
    if (const char* name = zip_get_name(zip_.get(), index, 0)) names.emplace_back(name);
  }
  return names;
}

std::string Archive::unpack(const std::string& name) {
  constexpr std::uint64_t kBestDeflation = 1032;
  const std::int64_t index = index_of(name);
  zip_stat_t entry;
  if (index < 0 || zip_stat_index(zip_.get(), index, 0, &entry) != 0) {
    refuse_damaged(fmt::format("it lacks {}", printable(name)));
  }
  if (entry.encryption_method != ZIP_EM_NONE)
    refuse("the workbook is encrypted; save a copy with no password");
  if (entry.size > limits::kWorkbookBytes - unpacked_) {
    refuse("the workbook unpacks to more than the limit of {} bytes; save the sheet as CSV UTF-8",
           limits::kWorkbookBytes);
  }
  unpacked_ += entry.size;
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(zip_.get(), index, 0), zip_fclose);
  const std::string fault = fmt::format("{} cannot be unpacked", printable(name));
  if (!file || entry.size > kBestDeflation * packed_) refuse_damaged(fault);
  std::string bytes(entry.size, '\0');
  // Reading past the end verifies the checksum, and that the stated size was true.
  char surplus = 0;
  if (zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) ||
      zip_fread(file.get(), &surplus, 1) != 0) {
    refuse_damaged(fault);
  }
  return bytes;
}

}  // namespace gridtour::io
