#include "io/tables/table_header.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/text/input.hpp"
#include "job/keys.hpp"

namespace gridtour::io {
namespace {

/// The folded header that each role goes by; empty if it has none, or another role has taken it.
using RoleHeaders = std::vector<std::string>;

std::size_t role_named(std::string_view name) {
  const auto names = role_names();
  const auto found = std::ranges::find(names, folded(name));
  if (found == names.end()) {
    refuse("`columns`: {} is not one of: {}", in_quotes(name), fmt::join(names, ", "));
  }
  return found - names.begin();
}

RoleHeaders role_headers(const std::map<std::string, std::string>& renamed) {
  RoleHeaders headers(role_names().size());
  std::ranges::copy(role_names().first(kOwnRoles), headers.begin());
  for (const auto& [role, header] : renamed) {
    // A rule may share a column: with prize=load, the load is still read.
    if (role_named(role) < kOwnRoles) std::ranges::replace(headers, folded(header), "");
  }
  for (const auto& [role, header] : renamed) headers[role_named(role)] = folded(header);
  return headers;
}

TableHeader as_header(const Rows& table, char separator, const RoleHeaders& wanted) {
  TableHeader header{separator, table.line(), {table.cells().begin(), table.cells().end()}};
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    const std::string name = folded(header.cells[column]);
    for (std::size_t role = 0; role < wanted.size(); ++role) {
      if (!name.empty() && name == wanted[role]) header.columns[role] = column;
    }
  }
  const std::string first = header.cells.empty() ? "" : folded(uncommented(header.cells[0]));
  const bool first_is_read = std::ranges::count(header.columns, std::optional<std::size_t>(0)) > 0;
  for (std::size_t role = 0; role < wanted.size() && !first.empty() && !first_is_read; ++role) {
    if (first != wanted[role] || header.columns[role]) continue;
    header.columns[role] = 0;
    header.commented = static_cast<Role>(role);
  }
  return header;
}

bool gives_places(const TableHeader& header) {
  return header.has_positions() || header.column(Role::location);
}

/// The likeliest header names most roles; where none is usable, it is the first full row. A
/// comment that describes the columns loses to a plain header.
auto likelihood(const TableHeader& header) {
  const auto roles = std::ranges::count_if(header.columns, [](auto at) { return at.has_value(); }) -
                     (header.commented ? 1 : 0);
  const auto filled = std::ssize(header.cells) - std::ranges::count(header.cells, "");
  const auto line = static_cast<std::ptrdiff_t>(header.line);
  const bool plain = header.commented != Role::x && header.commented != Role::y &&
                     header.commented != Role::location;
  return gives_places(header) ? std::tuple(true, plain, roles, -line, filled)
                              : std::tuple(false, false, roles, filled, -line);
}

void require_distinct(const TableHeader& header, const RoleHeaders& wanted) {
  for (const std::string& name : wanted) {
    if (!name.empty() && std::ranges::count(header.cells, name, folded) > 1) {
      refuse("two columns are named {}", in_quotes(name));
    }
  }
}

void require_columns(const TableHeader& header, const std::map<std::string, std::string>& renamed) {
  for (const auto& [role, name] : renamed) {
    if (!trimmed(name).empty() && !header.columns[role_named(role)]) {
      refuse("there is no column {}, which `columns` names for {}; the row has {}", in_quotes(name),
             role, listed_headers(header));
    }
  }
  if (!gives_places(header)) {
    refuse(
        "the header must name the columns x and y, or location, but the row has {}; add a header, "
        "or name your own with `columns`, as in `columns=location=Bin`",
        listed_headers(header));
  }
}

}  // namespace

std::span<const std::string_view> role_names() {
  static const std::vector<std::string> spelled = [] {
    std::vector<std::string> all{"x", "y", "z", "location", "name", "load"};
    for (const Key& key : keys_of<Target>()) {
      if (key.is_plain() && std::ranges::count(all, key.name) == 0) all.emplace_back(key.name);
    }
    for (const Key& key : keys_of<TargetRules>()) all.emplace_back(key.name);
    all.insert(all.end(), {"to_x", "to_y", "to_z"});
    for (const Key& key : keys_of<Delivery>()) {
      if (key.is_plain()) all.push_back(fmt::format("to_{}", key.name));
    }
    return all;
  }();
  static const std::vector<std::string_view> names(spelled.begin(), spelled.end());
  return names;
}

std::optional<std::size_t> TableHeader::column(std::string_view role) const {
  return columns[role_named(role)];
}

std::string_view uncommented(std::string_view cell) {
  if (!cell.starts_with('#') && !cell.starts_with("//")) return cell;
  return trimmed(cell.substr(std::min(cell.find_first_not_of(cell[0]), cell.size())));
}

std::string listed_headers(const TableHeader& header) {
  constexpr std::size_t kListed = 12;
  std::vector<std::string> names;
  for (const std::string& cell : header.cells) {
    if (!cell.empty() && names.size() < kListed) names.push_back(in_quotes(cell));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

TableHeader likeliest_header(const Table& table,
                             const std::map<std::string, std::string>& renamed) {
  if (table.is_blank()) refuse("the file is empty");
  const RoleHeaders wanted = role_headers(renamed);
  std::optional<TableHeader> best;
  std::string fault;
  std::vector<char> separators = table.separators();
  if (separators.empty()) separators = {','};
  for (const char separator : separators) {
    const std::unique_ptr<Rows> rows = table.rows(separator);
    try {
      for (int row = 0; row <= limits::kTitleRows && rows->next(); ++row) {
        TableHeader header = as_header(*rows, separator, wanted);
        if (!best || likelihood(header) > likelihood(*best)) best = std::move(header);
      }
    } catch (const InputError& error) {
      fault = error.what();  // Quotation marks need not pair up under the wrong separator.
    }
  }
  if (!best) throw InputError(fault);
  return *std::move(best);
}

TableHeader find_table_header(const Table& table, const std::map<std::string, std::string>& renamed,
                              std::string_view needed) {
  TableHeader header = likeliest_header(table, renamed);
  on_line(header.line, [&] {
    if (!needed.empty() && !gives_places(header)) {
      refuse("{}, but the row has {}", needed, listed_headers(header));
    }
    require_columns(header, renamed);
    require_distinct(header, role_headers(renamed));
  });
  return header;
}

}  // namespace gridtour::io
