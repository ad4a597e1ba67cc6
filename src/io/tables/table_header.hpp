// Finds the header of a targets table, and with it the separator and the meaning of each column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/tables/rows.hpp"

namespace gridtour::io {

/// The columns that are found by their own names.
enum class Role : std::uint8_t { x, y, z, location, name, load };
inline constexpr std::size_t kOwnRoles = 6;

/// Their names, and then a target's other keys. A column is read as one of those only where
/// ReadOptions::columns says so, so that a new key never changes what an old table means.
std::span<const std::string_view> role_names();

struct TableHeader {
  using Columns = std::vector<std::optional<std::size_t>>;

  char separator = ',';
  std::size_t line = 0;
  std::vector<std::string> cells{};
  Columns columns = Columns(role_names().size());  ///< For each role.
  std::optional<Role> commented{};  ///< The first cell's role, if it stands behind # or //.

  [[nodiscard]] std::optional<std::size_t> column(Role role) const {
    return columns[static_cast<std::size_t>(role)];
  }
  [[nodiscard]] std::optional<std::size_t> column(std::string_view role) const;
  [[nodiscard]] bool has_positions() const { return column(Role::x) && column(Role::y); }
};

/// A cell without the # or // that programs put before a header.
std::string_view uncommented(std::string_view cell);

/// The first few of the header's cells, for a message.
std::string listed_headers(const TableHeader& header);

/// The row that is most like a header, whether or not it will do. `renamed` maps roles to the
/// file's headers.
TableHeader likeliest_header(const Table& table, const std::map<std::string, std::string>& renamed);

/// The same, but throws InputError if it will not do; `needed` then says what it must name, if that
/// is not what targets need.
TableHeader find_table_header(const Table& table, const std::map<std::string, std::string>& renamed,
                              std::string_view needed = "");

}  // namespace gridtour::io
