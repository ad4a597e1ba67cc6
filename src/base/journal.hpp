#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace gridtour {

/// An array whose edits can be undone, and that remembers one earlier state, both in time
/// proportional to the edits rather than to its size.
template <class T>
class Journal {
 public:
  Journal() = default;
  Journal(int size, const T& value) : items_(size, value), unsaved_(size) {}

  [[nodiscard]] int size() const { return static_cast<int>(items_.size()); }
  const T& operator[](int index) const { return items_[index]; }

  [[gnu::always_inline]] T& edit(int index) {
    if (edits_ == log_size_) [[unlikely]]
      grow();
    log_[edits_++] = {items_[index], index};
    return items_[index];
  }

  /// How many edits are not yet committed, and which item each changed.
  [[nodiscard]] std::size_t edits() const { return edits_; }
  [[nodiscard]] int edited(std::size_t edit) const { return log_[edit].index; }

  /// For the first state, which must then be saved.
  T& set_up(int index) { return items_[index]; }

  void undo() {
    for (std::size_t k = edits_; k > 0; --k) items_[log_[k - 1].index] = log_[k - 1].old;
    edits_ = 0;
  }

  void commit() {
    for (std::size_t k = 0; k < edits_; ++k) {
      const int index = log_[k].index;
      if (unsaved_[index] != 0) continue;
      unsaved_[index] = 1;
      changed_.push_back(index);
    }
    edits_ = 0;
  }

  /// Remembers the present state, which must be committed.
  void save() {
    if (saved_.empty()) saved_ = items_;
    for (const int index : changed_) {
      saved_[index] = items_[index];
      unsaved_[index] = 0;
    }
    changed_.clear();
  }

  void restore() {
    for (const int index : changed_) items_[index] = saved_[index];
    save();
  }

 private:
  struct Edit {
    T old{};
    int index = 0;
  };

  [[gnu::noinline]] void grow() { log_.resize(log_size_ = 2 * log_size_ + 1); }

  std::vector<T> items_;
  std::vector<Edit> log_;
  std::size_t log_size_ = 0;
  std::size_t edits_ = 0;
  std::vector<T> saved_;
  std::vector<std::uint8_t> unsaved_;
  std::vector<int> changed_;
};

}  // namespace gridtour
