#include "order/tsp/bound/sparse_tree.hpp"

#include "order/tsp/rank.hpp"

namespace gridtour {

SparseTree::SparseTree(int nodes, std::span<const Edge> edges, Workers& workers)
    : nodes_(nodes),
      edges_(edges),
      workers_(workers),
      incoming_(Block::count(nodes)),
      contractions_(workers.count()),
      remainders_(incoming_.size()),
      tree_(incoming_.size() + 1) {
  for (int number = 0; number < std::ssize(edges); ++number) {
    const int block = edges[number].b / Block::kNodes;
    if (edges[number].a / Block::kNodes != block) incoming_[block].push_back(number);
  }
}

const std::vector<std::vector<int>>& SparseTree::find(std::span<const double> penalties) {
  for (std::vector<int>& edges : tree_) edges.clear();
  for_each_block(workers_, nodes_, [&](const Block& block, int worker) {
    contract(block, penalties, contractions_[worker]);
  });
  join_remainders();
  return tree_;
}

void SparseTree::contract(const Block& block, std::span<const double> penalties,
                          Contraction& contraction) {
  const auto [first, last] = block.range_in(edges_);
  const std::vector<int>& incoming = incoming_[block.number];
  Link* link = contraction.reset(block.size() + 1, incoming.size() + (last - first)).data();
  const auto rank_of = [&](const Edge& edge) {
    return static_cast<std::uint32_t>(ranked(penalised(edge, penalties), 0) >> 32);
  };
  const int shift = 1 - block.begin;
  const int end = block.end;
  for (const int number : incoming) {
    *link++ = {Contraction::kOutside, edges_[number].b + shift, rank_of(edges_[number]), number};
  }
  for (int number = first; number < last; ++number) {
    const Edge& edge = edges_[number];
    *link++ = {edge.a + shift, edge.b < end ? edge.b + shift : Contraction::kOutside, rank_of(edge),
               number};
  }
  contraction.run(tree_[block.number]);
  remainders_[block.number].parts = contraction.parts() - 1;
  remainders_[block.number].links.assign(contraction.links().begin(), contraction.links().end());
}

// A link to the outside is never dropped. So a block's first links are still its incoming ones, in
// the order in which the earlier blocks list their other halves.
void SparseTree::join_remainders() {
  std::vector<int> shifts{0};
  std::size_t count = 0;
  for (std::size_t block = 0; block < remainders_.size(); ++block) {
    shifts.push_back(shifts.back() + remainders_[block].parts);
    count += remainders_[block].links.size() - incoming_[block].size();
  }
  Link* next = contractions_[0].reset(shifts.back() + 1, count).data();
  std::vector<int> met(remainders_.size());
  for (std::size_t block = 0; block < remainders_.size(); ++block) {
    for (Link link : std::span(remainders_[block].links).subspan(incoming_[block].size())) {
      link.a += shifts[block];
      if (link.b == Contraction::kOutside) {
        const int other = edges_[link.edge].b / Block::kNodes;
        link.b = remainders_[other].links[met[other]++].b + shifts[other];
      } else {
        link.b += shifts[block];
      }
      *next++ = link;
    }
  }
  contractions_[0].run(tree_.back());
}

}  // namespace gridtour
