#include "check/components.hpp"

#include <algorithm>

#include "base/none.hpp"

namespace gridtour::checking {
namespace {

/// The floor, in the order that a depth-first search is done with its cells.
std::vector<Cell> finishing_order(const GridRules& rules) {
  struct Visit {
    Cell cell;
    bool is_leaving;
  };
  const Map& map = rules.map();
  std::vector<bool> entered(map.data().ground.size());
  std::vector<Cell> order;
  std::vector<Visit> stack;
  const auto push = [&](Cell cell, double /*cost*/) {
    if (!entered[map.index_of(cell)]) stack.push_back({cell, false});
  };
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (map.is_floor({x, y})) push({x, y}, 0);
      while (!stack.empty()) {
        const Visit visit = stack.back();
        stack.pop_back();
        if (visit.is_leaving) order.push_back(visit.cell);
        if (entered[map.index_of(visit.cell)]) continue;
        entered[map.index_of(visit.cell)] = true;
        stack.push_back({visit.cell, true});
        rules.for_each_step_from(visit.cell, push);
      }
    }
  }
  return order;
}

}  // namespace

Components::Components(const GridRules& rules) : numbers_(rules.map().data().ground.size(), kNone) {
  const Map& map = rules.map();
  std::vector<Cell> waiting;
  const auto join = [&](Cell cell) {
    int& number = numbers_[map.index_of(cell)];
    if (number == kNone) {
      number = count_;
      waiting.push_back(cell);
    } else if (number != count_) {
      onward_.emplace_back(number, count_);
    }
  };
  for (std::vector<Cell> order = finishing_order(rules); !order.empty(); order.pop_back()) {
    if (numbers_[map.index_of(order.back())] != kNone) continue;
    join(order.back());
    while (!waiting.empty()) {
      const Cell here = waiting.back();
      waiting.pop_back();
      rules.for_each_step_to(here, join);
    }
    ++count_;
  }
  std::ranges::sort(onward_);
  onward_.erase(std::unique(onward_.begin(), onward_.end()), onward_.end());
  for (const auto& [from, to] : onward_) backward_.emplace_back(to, from);
  std::ranges::sort(backward_);
}

Components::Set Components::flood(const Steps& steps, std::vector<int> waiting) const {
  Set reached(count_);
  while (!waiting.empty()) {
    const int here = waiting.back();
    waiting.pop_back();
    if (reached[here]) continue;
    reached[here] = true;
    auto step = std::ranges::lower_bound(steps, std::pair(here, 0));
    for (; step != steps.end() && step->first == here; ++step) waiting.push_back(step->second);
  }
  return reached;
}

}  // namespace gridtour::checking
