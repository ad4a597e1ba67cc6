#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace gridtour {

/// Tables that higher layers derive from a map, kept for the next job on it. Thread-safe.
class MapCache {
 public:
  /// The table with this key, which `build` makes the first time. One key has one type.
  template <class Table, class Build>
  std::shared_ptr<const Table> get(const std::string& key, Build&& build) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(tables_, key, &Entry::first);
    if (found != tables_.end()) return std::static_pointer_cast<const Table>(found->second);
    auto table = std::make_shared<const Table>(build());
    if (tables_.size() == kMostTables) tables_.erase(tables_.begin());
    tables_.emplace_back(key, table);
    return table;
  }

 private:
  using Entry = std::pair<std::string, std::shared_ptr<const void>>;
  static constexpr std::size_t kMostTables = 8;

  std::mutex mutex_;
  std::vector<Entry> tables_;
};

}  // namespace gridtour
