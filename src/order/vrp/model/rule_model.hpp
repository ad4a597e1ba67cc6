// The general route model: load, and the problem's rules. A rule keeps a summary of each prefix and
// suffix of each trip or route, so that an insertion is judged in constant time. Summaries that an
// edit has outdated are made again when they are next needed.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "order/vrp/model/load_model.hpp"

namespace gridtour::vrp {

class RuleModel : public LoadModel {
 public:
  static constexpr bool kJudgesPositions = true;

  RuleModel(const Problem& problem, const RouteLists& routes, const PenaltyTerms& terms);

  void touch(int trip);
  void commit();
  void undo();
  void restore();

  bool allows(const Insertion& insertion);
  bool breaks_rule(int trip);
  /// It takes committed routes to keep the rules.
  Cost penalty();

 private:
  enum class Verdict : std::uint8_t { outdated, kept, broken };

  /// One rule's view of the routes. A chain is a trip or a route, whichever the rule judges.
  struct Watch {
    const Rule* rule;
    bool judges_routes;
    std::unique_ptr<Summaries> summaries;
    std::vector<Verdict> verdicts;  // For each chain.
  };
  struct Edit {
    int trip;
    int agent;
    bool operator==(const Edit&) const = default;
  };

  void outdate(Edit edit);
  /// Brings the summaries of a trip's chain up to date.
  bool keeps(Watch& watch, int trip);
  void list_events(int trip);
  [[nodiscard]] Event departure(int trip) const;

  const Problem& problem_;
  const RouteLists& routes_;
  std::vector<Watch> watches_;
  std::vector<Edit> edits_;  // Since the last commit.
  std::vector<Event> events_;
};

}  // namespace gridtour::vrp
