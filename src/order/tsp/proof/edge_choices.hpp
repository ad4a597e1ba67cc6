// Which edges a branch of the search has forced or banned, and all that follows from it.
#pragma once

#include <cstdint>
#include <vector>

namespace gridtour::proof {

class EdgeChoices {
 public:
  enum class Choice : std::uint8_t { kFree, kForced, kBanned };

  explicit EdgeChoices(int size);

  Choice operator()(int a, int b) const { return choices_[a * size_ + b]; }
  /// No tour fits the choices.
  [[nodiscard]] bool contradictory() const { return contradictory_; }

  void force(int a, int b);
  void ban(int a, int b);

 private:
  struct Node {
    int forced = 0;
    int allowed = 0;    ///< Its edges that are free or forced.
    int far_end = 0;    ///< At an end of a path of forced edges: the other end,
    int path_size = 1;  ///< and the path's nodes.
  };

  void set(int a, int b, Choice choice) {
    choices_[a * size_ + b] = choices_[b * size_ + a] = choice;
  }
  void settle(int node);

  int size_;
  std::vector<Choice> choices_;
  std::vector<Node> nodes_;
  bool contradictory_ = false;
};

}  // namespace gridtour::proof
