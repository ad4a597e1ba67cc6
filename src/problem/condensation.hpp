// One-way floor falls into strong components, within which every place leads to every other. They
// are numbered so that each leads only to later ones, and a route follows one chain of them.
#pragma once

#include <span>
#include <utility>
#include <vector>

namespace gridtour {

class Condensation {
 public:
  /// Each step is from one component to a later one. They may repeat.
  Condensation(int components, std::vector<std::pair<int, int>> steps);

  [[nodiscard]] int size() const { return static_cast<int>(starts_.size()) - 1; }
  [[nodiscard]] std::span<const int> successors(int component) const {
    return {successors_.data() + starts_[component], successors_.data() + starts_[component + 1]};
  }

  [[nodiscard]] bool leads(int from, int to) const;
  /// For each component, whether this one leads to it. All are marked for kNone.
  [[nodiscard]] std::vector<bool> after(int component) const;
  /// For each component, whether it leads to one of those that are marked.
  [[nodiscard]] std::vector<bool> before(std::vector<bool> marked) const;
  /// The same for one; all are marked for kNone.
  [[nodiscard]] std::vector<bool> before(int component) const;

 private:
  std::vector<int> starts_;
  std::vector<int> successors_;
};

}  // namespace gridtour
