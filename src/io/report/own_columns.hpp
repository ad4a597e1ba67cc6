// The columns of the user's table, as the outputs repeat them.
#pragma once

#include <gridtour/job.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace gridtour::io {

/// Empty if the target has none.
inline std::string_view cell_of(const Column& column, int target) {
  const bool exists = target >= 0 && target < std::ssize(column.values);
  return exists ? column.values[target] : std::string_view();
}

/// Their indices, but for the one that the orders were read from, which is shown anyway.
inline std::vector<std::size_t> columns_besides_order(const Job& job) {
  const auto holds_orders = [&](const Column& column) {
    bool has_any = false;
    for (int target = 0; target < std::ssize(job.targets); ++target) {
      const std::optional<std::string>& order = job.targets[target].rules->order;
      if (cell_of(column, target) != order.value_or("")) return false;
      has_any = has_any || order;
    }
    return has_any;
  };
  std::vector<std::size_t> shown;
  for (std::size_t k = 0; k < job.columns.size(); ++k) {
    if (!job.columns[k].is_key || !holds_orders(job.columns[k])) shown.push_back(k);
  }
  return shown;
}

}  // namespace gridtour::io
