// The zip archive that holds a workbook's parts, through libzip.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace gridtour::io {

[[noreturn]] void refuse_damaged(std::string_view cause);

class Archive {
 public:
  /// The bytes must outlive it.
  explicit Archive(std::string_view bytes);

  /// Names match in any letter case, and have no leading slash.
  [[nodiscard]] bool has(const std::string& name) const { return index_of(name) >= 0; }
  [[nodiscard]] std::vector<std::string> names() const;
  /// Refuses a part that would bring all that was unpacked past the limit.
  std::string unpack(const std::string& name);

 private:
  [[nodiscard]] std::int64_t index_of(std::string name) const;

  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::uint64_t packed_ = 0;
  std::uint64_t unpacked_ = 0;
};

}  // namespace gridtour::io
