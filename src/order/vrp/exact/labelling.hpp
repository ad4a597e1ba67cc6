// The best route of one agent for each subset of the tasks, under any mix of rules: a labelling
// programme with dominance (Feillet, Dejax, Gendreau and Gueguen, 2004). Its work grows as 2^n, or
// far less where the rules are tight.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "problem/distances.hpp"
#include "problem/rule_labels.hpp"
#include "problem/solution.hpp"

namespace gridtour::vrp {

class Labelling {
 public:
  using Subset = std::uint32_t;

  /// The best way to serve a subset, and then to finish.
  struct Ending {
    double finish = 0;  ///< 0 unless that is the objective.
    Cost cost = kUnreachable;
    int label = kNone;
  };

  Labelling(const Problem& problem, const CostMatrix& matrix, const CompiledAgent& agent);

  /// False if it needs more steps than `work`, which it counts down, or the budget is spent.
  bool run(double& work, const Budget& budget);

  [[nodiscard]] const Ending& ending(Subset subset) const { return endings_[subset]; }
  [[nodiscard]] Itinerary itinerary(Subset subset) const;

 private:
  /// A route's beginning.
  struct Label {
    Cost cost = 0;
    Load load = 0;  ///< For a depot.
    Visit visit{};
    int first = kNone;  ///< The node that a loop returns to.
    int parent = kNone;
    int rival = kNone;  ///< The next with the same subset and node.
    bool is_dominated = false;
  };
  /// The labels of one subset.
  struct Bucket {
    std::vector<int> labels;
    std::vector<int> at_nodes;  ///< The first for each node.
  };

  void note_ties();
  void expand(Subset subset, int label);
  void finish(Subset subset, int label);
  void extend(Subset subset, int parent, Visit visit);
  Judgement follow(int label, const Event& event);
  void keep(Bucket& bucket, Label label);
  [[nodiscard]] Cost leg(int from, int to) const {
    return from == kNone || to == kNone ? 0 : matrix_(from, to);
  }
  [[nodiscard]] const std::byte* rules_of(int label) const {
    return rule_bytes_.data() + label * rules_.size();
  }

  const Problem& problem_;
  const CostMatrix& matrix_;
  const CompiledAgent& agent_;
  RuleLabels rules_;
  std::vector<Subset> needs_;   // For each task, those that come before it.
  std::vector<Subset> wholes_;  // Pairs and orders: all of each are served, or none.
  std::vector<Subset> orders_;
  std::vector<Label> labels_;
  std::vector<std::byte> rule_bytes_;
  RuleLabels::Label scratch_;
  std::vector<Bucket> buckets_;
  std::vector<Ending> endings_;
  double work_ = 0;
};

}  // namespace gridtour::vrp
