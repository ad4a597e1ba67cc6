#pragma once

#include <gridtour/job.hpp>

#include <string>
#include <utility>
#include <vector>

namespace gridtour {

/// `group_by` and `then_by` as one list.
inline std::vector<std::string> group_headers(const Job& job) {
  if (!job.group_by) return {};
  std::vector<std::string> headers{*job.group_by};
  headers.insert(headers.end(), job.then_by.begin(), job.then_by.end());
  return headers;
}

inline void set_group_headers(Job& job, std::vector<std::string> headers) {
  job.group_by.reset();
  if (!headers.empty()) {
    job.group_by = std::move(headers.front());
    headers.erase(headers.begin());
  }
  job.then_by = std::move(headers);
}

}  // namespace gridtour
