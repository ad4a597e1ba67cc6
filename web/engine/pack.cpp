#include <zip.h>

#include <memory>
#include <stdexcept>

#include "requests.hpp"

namespace gridtour::web {

Message pack(const Message& request) {
  const std::string path = std::string(kOutputFolder) + "packed.zip";
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  if (!archive) throw std::runtime_error("the archive cannot be opened");
  for (const std::string& name : request.at("names").get<std::vector<std::string>>()) {
    zip_source_t* const source = zip_source_file(archive.get(), name.c_str(), 0, -1);
    if (zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8) < 0) {
      zip_source_free(source);
      throw std::runtime_error("a file cannot be added to the archive");
    }
  }
  if (zip_close(archive.get()) != 0) throw std::runtime_error("the archive cannot be written");
  std::ignore = archive.release();  // Closing has freed it.
  return {{"attachments", {{"file", path}}}};
}

}  // namespace gridtour::web
