#include "order/tsp/proof/edge_choices.hpp"

namespace gridtour::proof {

EdgeChoices::EdgeChoices(int size)
    : size_(size), choices_(static_cast<std::size_t>(size) * size), nodes_(size) {
  for (int node = 0; node < size; ++node) {
    set(node, node, Choice::kBanned);
    nodes_[node] = {.allowed = size - 1, .far_end = node};
  }
}

void EdgeChoices::force(int a, int b) {
  if (contradictory_ || (*this)(a, b) == Choice::kForced) return;
  const int end_a = nodes_[a].far_end;
  const int end_b = nodes_[b].far_end;
  const bool closes = end_a == b;
  contradictory_ = (*this)(a, b) == Choice::kBanned || nodes_[a].forced == 2 ||
                   nodes_[b].forced == 2 || (closes && nodes_[a].path_size < size_);
  if (contradictory_) return;
  set(a, b, Choice::kForced);
  if (!closes) {
    const int joined = nodes_[a].path_size + nodes_[b].path_size;
    nodes_[end_a].far_end = end_b;
    nodes_[end_b].far_end = end_a;
    nodes_[end_a].path_size = nodes_[end_b].path_size = joined;
    if (joined > 2 && joined < size_) ban(end_a, end_b);
  }
  settle(a);
  settle(b);
}

void EdgeChoices::ban(int a, int b) {
  if (contradictory_ || (*this)(a, b) == Choice::kBanned) return;
  contradictory_ =
      (*this)(a, b) == Choice::kForced || nodes_[a].allowed == 2 || nodes_[b].allowed == 2;
  if (contradictory_) return;
  set(a, b, Choice::kBanned);
  --nodes_[a].allowed;
  --nodes_[b].allowed;
  settle(a);
  settle(b);
}

/// A node with two forced edges loses its others; one with only two left needs both.
void EdgeChoices::settle(int node) {
  const Node& counts = nodes_[node];
  if (counts.forced < 2 && counts.allowed > 2) return;
  for (int other = 0; other < size_ && counts.forced < counts.allowed; ++other) {
    if ((*this)(node, other) != Choice::kFree) continue;
    if (counts.forced == 2) {
      ban(node, other);
    } else {
      force(node, other);
    }
  }
}

}  // namespace gridtour::proof
