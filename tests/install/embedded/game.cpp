// Plans with gridtour::core alone. Each line gives a plan's status, cost and bound, and the
// verdict.
#include <gridtour/check.hpp>
#include <gridtour/solve.hpp>

#include <iostream>
#include <random>
#include <string>

namespace {

void print_plan_of(const gridtour::Job& job, const gridtour::Options& options) {
  const gridtour::Plan plan = gridtour::solve(job, options);
  std::cout << (plan.status == gridtour::Status::optimal ? "optimal " : "unproved ")
            << plan.cost.value_or(-1) << ' ' << plan.lower_bound.value_or(-1) << ' '
            << (gridtour::check(job, plan).valid ? "valid" : "invalid") << '\n';
}

gridtour::Job scattered(int count) {
  std::minstd_rand random(1);
  gridtour::Job job{.metric = gridtour::Metric::manhattan, .end = gridtour::End::start()};
  for (int k = 0; k < count; ++k) {
    job.targets.push_back(
        {.at = {static_cast<double>(random() % 1000), static_cast<double>(random() % 1000)}});
  }
  return job;
}

}  // namespace

int main() {
  using namespace gridtour;
  print_plan_of({.map = Map::from_walls(3, 2, {0, 1, 0, 0, 0, 0}),
                 .start = Position(0, 0),
                 .targets = {{.at = {2, 0}}}},
                {});
  print_plan_of(scattered(100), {.strategy = Strategy::exact});

  Job carts = scattered(60);
  carts.depots = {Position(0, 0)};
  carts.orders_per_trip = 4;
  for (std::size_t k = 0; k < carts.targets.size(); ++k) {
    carts.targets[k].rules.edit().order = std::to_string(k / 2);
  }
  print_plan_of(carts, {.time_limit = 0.5});
}
