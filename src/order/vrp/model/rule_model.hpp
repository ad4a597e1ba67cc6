// The general route model: load, the problem's rules, and the objectives that hang on them. A route
// that an edit has outdated is judged again when it is next needed.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "order/vrp/model/load_model.hpp"
#include "order/vrp/model/turns.hpp"

namespace gridtour::vrp {

class RuleModel : public LoadModel {
 public:
  static constexpr bool kJudgesPositions = true;

  /// Under the terms, a route may be late or beyond its range. No trip is ever overloaded.
  RuleModel(const Problem& problem, const RouteLists& routes, const PenaltyTerms& terms);

  void open(int trip);
  void close(int trip);
  void touch(int trip);
  void place(int first, int last) { turns_.place(first, last); }
  void commit();
  void undo();
  void save();
  void restore();

  /// These two are for between steps. Each unit of time past the deadline costs `weight`.
  void set_deadline(double deadline, double weight);
  void set_most_agents(int most) { most_agents_ = most; }

  [[nodiscard]] const Turns& turns() const { return turns_; }
  [[nodiscard]] bool has_rules() const { return !watches_.empty(); }
  /// What the splice adds to the penalty, or kUnreachable. If it has only one half of a pair, the
  /// whole adds no less.
  Cost penalty_of(const Splice& splice, bool is_half = false);
  Cost penalty();

  /// These are as of the last commit or `penalty`.
  [[nodiscard]] int violations() const { return sums_.violations; }
  [[nodiscard]] int agents_used() const { return sums_.agents; }
  [[nodiscard]] bool is_idle(int agent) const { return states_[agent].is_idle; }
  [[nodiscard]] const Judgement& verdict(int agent) const { return states_[agent].verdict; }

 private:
  static constexpr PenaltyTerms kNoOverloads{};

  struct State {
    Judgement verdict{};
    bool is_idle = true;
  };
  struct Sums {
    double excess = 0;
    double overtime = 0;
    int violations = 0;
    int beyond_price = 0;
    int agents = 0;
  };
  struct Watch {
    std::unique_ptr<RuleWatch> rule;
    bool judges_halves;
  };

  void tell_watches();
  void judge_changed_routes();
  void count(const State& state, int sign);
  [[nodiscard]] double overtime(const Judgement& verdict) const {
    return std::max(0.0, verdict.finish - deadline_);
  }

  const RouteLists& routes_;
  const PenaltyTerms& terms_;
  std::vector<Watch> watches_;
  Turns turns_;
  Journal<State> states_;
  Sums sums_;
  Sums committed_;
  double deadline_ = kNever;
  double overtime_weight_ = 0;
  int most_agents_ = std::numeric_limits<int>::max();

  std::vector<int> touched_;  // Trips, since the last commit.
  std::size_t told_trips_ = 0;
  std::size_t told_edits_ = 0;
  std::vector<int> changed_;  // Agents whose routes are not yet judged.
};

}  // namespace gridtour::vrp
