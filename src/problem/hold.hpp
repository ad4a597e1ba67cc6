#pragma once

#include <algorithm>

#include "job/load.hpp"

namespace gridtour {

/// The rule of load: a trip carries no more than its agent's capacity, and a depot takes it all.
class Hold {
 public:
  explicit Hold(Load capacity) : capacity_(capacity) {}

  [[nodiscard]] bool is_empty() const { return on_board_ == 0; }
  /// Below 0 if it is overloaded.
  [[nodiscard]] Load room() const {
    return capacity_ == kUnlimited ? kUnlimited : capacity_ - on_board_;
  }
  [[nodiscard]] bool fits(Load load) const { return load <= room(); }

  void add(Load load) { on_board_ = std::min(kUnlimited, on_board_ + load); }
  void unload() { on_board_ = 0; }

 private:
  Load capacity_;
  Load on_board_ = 0;
};

}  // namespace gridtour
