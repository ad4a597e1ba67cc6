#pragma once

#include <gridtour/job.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gridtour {

/// `infeasible`: it is proved that there is no plan. `unknown`: the search found none.
enum class Status : std::uint8_t { optimal, feasible, infeasible, unknown };
enum class StopKind : std::uint8_t { start, target, depot, end, delivery };
enum class Reason : std::uint8_t {
  outside_the_map,
  on_a_wall,
  cut_off,
  unknown_name,
  too_heavy,
  does_not_fit,  ///< It could be served, but not together with the others.
  skipped,       ///< It is optional, so this is no fault.
};

struct Stop {
  StopKind kind = StopKind::target;
  int target = -1;               ///< The index in input order; -1 but for a target or a delivery.
  std::int64_t step = -1;        ///< The index in the route's path; -1 where there is no path.
  std::optional<Position> at{};  ///< Where the agent stands; absent for a bare matrix.
  std::string name{};
  double cost_so_far = 0;
  double load = 0;  ///< On board on leaving the stop; 0 unless the plan `carries`.
  int node = -1;    ///< The matrix's row, if the job has `names_nodes`.
  int trip = 0;     ///< In a job with orders: its turn among the route's trips, from 1.
  /// These two are set if the plan is `timed`: the arrival and the departure, on the job's clock.
  double seconds = 0;
  double leaves = 0;
  int tote = 0;              ///< For a target with an order: that order's turn in the trip, from 1.
  Boxed<std::string> bin{};  ///< If the plan `names_bins`: the bin that is served. Else empty.
};

struct Route {
  double cost = 0;
  std::vector<Stop> stops{};
  std::vector<Point> path{};  ///< Empty with no map, and under `PathDetail::none`.
  double seconds = 0;         ///< If the plan is `timed`: from the shift's start until it is done.
  /// The path's own length, in the units of costs: if it is smooth, or under a mask or inflation.
  std::optional<double> length{};
};

struct Unserved {
  int target = 0;
  std::string name{};
  Reason reason = Reason::cut_off;
  std::string hint{};  ///< For people, such as the nearest known name. May be empty.
};

/// What simple strategies cost.
struct Baselines {
  double given = 0;
  double nearest = 0;
  /// In a job with orders, both well routed: a trip an order, and trips filled in input order.
  std::optional<double> single{};
  std::optional<double> first_come{};
};

struct Plan {
  Status status = Status::infeasible;
  std::optional<double> cost{};         ///< The objective's value.
  std::optional<double> lower_bound{};  ///< No plan for this job costs less.
  std::vector<Route> routes{};          ///< One for each agent; none if there is no plan.
  std::vector<Unserved> unserved{};
  std::optional<Baselines> baselines{};
  std::optional<std::string> group{};
  std::optional<double> speed{};  ///< The job's: a cost divided by it is seconds.
  bool carries = false;           ///< The job has a depot or a delivery, so stops have a load.
  /// For people: positions that were snapped, an end that is cut off, and the like.
  std::vector<std::string> warnings{};
  bool timed = false;        ///< The job has a key of time, or the objective `finish`.
  bool clock_times = false;  ///< The job's.
  /// In a job with orders: for each target, its order, if it has one.
  std::vector<std::optional<std::string>> orders{};
  bool names_bins = false;  ///< The job has `levels`, or a choice of bins.
  bool smooth = false;      ///< The paths are straight lines at any angle.
  /// In a job with a `yaw`: for each target, the heading that its stop has, if any.
  std::vector<std::optional<double>> yaws{};
};

}  // namespace gridtour
