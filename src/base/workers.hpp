#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace gridtour {

/// A team of threads for loops whose rounds may be as short as a fraction of a millisecond.
/// The calling thread is worker 0; the others start when they are first needed.
class Workers {
 public:
  using Task = std::function<void(int index, int worker)>;

  explicit Workers(int count) : count_(count) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// A team of just the caller, which any thread may use.
  static Workers& alone();

  [[nodiscard]] int count() const { return count_; }

  /// Runs the task for each index below `tasks`, and rethrows the first exception. Not reentrant.
  void for_each(int tasks, const Task& task);

 private:
  void start_threads(int wanted);
  void serve(int worker);
  void take_tasks(int worker);

  int count_;
  std::vector<std::thread> threads_;
  const Task* task_ = nullptr;
  std::atomic<int> tasks_{0};
  std::atomic<int> unclaimed_{0};
  std::atomic<int> unfinished_{0};
  std::atomic<int> round_{0};
  std::atomic<bool> closing_{false};
  std::mutex failure_mutex_;
  std::exception_ptr failure_;
};

/// The items that tasks have found, in the order of the tasks.
template <class Item>
std::vector<Item> joined(std::vector<std::vector<Item>> parts) {
  std::size_t total = 0;
  for (const auto& part : parts) total += part.size();
  std::vector<Item> items;
  items.reserve(total);
  for (auto& part : parts) {
    items.insert(items.end(), part.begin(), part.end());
    part = std::vector<Item>();
  }
  return items;
}

}  // namespace gridtour
