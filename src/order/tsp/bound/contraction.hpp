#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gridtour {

/// Boruvka's algorithm on a piece of a graph. Part 0 stands for the rest of the graph: a part whose
/// lightest link leads there must wait.
class alignas(64) Contraction {
 public:
  static constexpr int kOutside = 0;

  struct Link {
    int a;
    int b;
    std::uint32_t rank;
    int edge;
  };

  /// Room for the links, which the caller fills in before `run`.
  std::span<Link> reset(int parts, std::size_t links);
  /// Merges parts until most of them wait, and appends the edges that it used to `tree`.
  void run(std::vector<int>& tree);

  /// With the outside.
  [[nodiscard]] int parts() const { return parts_; }
  /// The links between different parts.
  [[nodiscard]] std::span<const Link> links() const { return {links_.data(), count_}; }

 private:
  void find_lightest();
  void merge_parts(std::vector<int>& tree);
  void rename_links();

  int parts_ = 0;
  std::size_t count_ = 0;
  std::vector<Link> links_;
  std::vector<std::uint64_t> lightest_;  // For each part, a rank and a place in `links_`.
  std::vector<int> parents_;
  std::vector<int> names_;
};

}  // namespace gridtour
