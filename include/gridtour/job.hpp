#pragma once

#include <gridtour/boxed.hpp>
#include <gridtour/map.hpp>

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace gridtour {

/// A cell, metres on a robot map, or a point with two or more coordinates where there is no map.
struct Position {
  Position() = default;
  Position(double across, double down, std::vector<double> further = {})
      : x(across), y(down), more(std::move(further)) {}

  double x = 0;
  double y = 0;
  std::vector<double> more;  ///< z, and any coordinates after it.
  bool operator==(const Position&) const = default;
};

/// A position, or a name on a layout.
using Place = std::variant<Position, std::string>;

/// Names for positions, on any map or none. A name with several positions is served at any of them.
class BinTable {
 public:
  struct Entry {
    std::string name{};  ///< As first written.
    std::vector<Position> positions{};
  };

  /// Throws InputError if the name is empty.
  void add(std::string_view name, Position at);
  /// Whatever the name's letter case and outer spaces; null if there is none.
  [[nodiscard]] const Entry* find(std::string_view name) const;
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> numbers_;
};

/// Where a route ends.
struct End {
  enum class Kind : std::uint8_t { anywhere, start, place };
  Kind kind = Kind::anywhere;
  Place place{};

  static End anywhere() { return {}; }
  static End start() { return {Kind::start}; }
  static End at(Place where) { return {Kind::place, std::move(where)}; }
};

/// Where a target's load goes: the bin `location` if that is set, else one of `any_of`, else `at`.
struct Delivery {
  Position at{};
  std::vector<Position> any_of{};
  std::string location{};
  std::optional<double> service{};  ///< These three are as in `TargetRules`.
  std::optional<double> earliest{};
  std::optional<double> latest{};
  std::vector<std::string> any_of_bins{};  ///< The names in `any_of`.
};

/// A target's index, or a name, which stands for every target that bears it.
using TargetReference = std::variant<int, std::string>;

/// Times are in seconds, and clock times in seconds since midnight.
struct TargetRules {
  std::optional<double> service{};   ///< Spent there. Default: the job's.
  std::optional<double> earliest{};  ///< When the service may begin.
  std::optional<double> latest{};
  std::optional<Delivery> to{};          ///< The load goes there, and not to a depot.
  std::vector<TargetReference> after{};  ///< The same agent serves these first.
  std::optional<double> rank{};          ///< Within a trip, ranks never fall.
  std::optional<double> prize{};         ///< What it costs to leave out. Default: the job's.
  std::optional<std::string> order{};    ///< Targets with the same are served in one trip.
  std::optional<double> release{};       ///< Its trip begins no earlier.
  std::optional<double> due{};           ///< Its trip reaches a depot no later.
  std::string date{};  ///< That its times were written with, if any. A job has at most one.
  int line = 0;        ///< For messages: its line in the job's `table`.
  std::optional<double> sequence{};        ///< `given` goes by this. Targets with none come last.
  std::vector<std::string> any_of_bins{};  ///< The names in the target's `any_of`.
  std::optional<double> yaw{};  ///< The heading to stop in: radians, from the x axis towards y.
};

/// Something to serve: at the bin `location` if that is set, else at one of `any_of`, else at `at`.
/// The location "A1|A4" means either bin, unless one has that very name.
struct Target {
  Position at{};
  std::vector<Position> any_of{};
  std::string location{};
  std::string name{};  ///< Empty: the location, if any.
  double load = 1;     ///< Up to six decimal places.
  /// In a job with no depot, the stop list repeats the load as `input_load`. Tables set this.
  bool echo_load = false;
  Boxed<TargetRules> rules{};
};

/// An agent sets out at `from`, and has finished by `to`. In a job with `clock_times`, a shift
/// that ends before it begins runs through midnight.
struct Shift {
  double from = 0;
  std::optional<double> to{};
  std::string date{};  ///< As in `TargetRules`.
};

/// What an agent leaves unset comes from the job.
struct Agent {
  std::optional<Place> start{};
  std::optional<End> end{};
  std::optional<double> capacity{};
  std::optional<Shift> shift{};
  std::optional<double> range{};
  std::optional<int> orders_per_trip{};
};

/// Distance where there is no map. All but the first three are TSPLIB's, with its rounding.
enum class Metric : std::uint8_t {
  euclidean,
  manhattan,
  chebyshev,
  rounded_euclidean,  ///< EUC_2D, EUC_3D
  rounded_manhattan,  ///< MAN_2D, MAN_3D
  rounded_chebyshev,  ///< MAX_2D, MAX_3D
  ceiled_euclidean,   ///< CEIL_2D
  pseudo_euclidean,   ///< ATT
  geographic,         ///< GEO: x is latitude and y longitude, as degrees.minutes
};

/// Distances from the row's node to the column's, used as given; the diagonal counts as 0. A job
/// with a matrix names node k by the position (k, 0).
struct Matrix {
  int size = 0;
  std::vector<double> entries{};  ///< size * size, row by row; none is negative.
};

/// Stairs, a lift or a teleport: one step between two places on a map, whatever the arrows.
struct Link {
  Place from{};
  Place to{};
  double cost = 1;  ///< In the units of positions; 0 or more.
  bool both = true;
};

/// A column of a targets file that is carried through to the stop list.
struct Column {
  std::string header{};
  std::vector<std::string> values{};  ///< One for each target; missing ones count as empty.
  bool is_key = false;  ///< It was also read as a key, such as `latest`, so it is written last.
};

enum class Objective : std::uint8_t { total, longest, finish, agents, prize };
enum class Unknown : std::uint8_t { wall, floor };
enum class Strategy : std::uint8_t { automatic, exact, nearest, given };
enum class PathDetail : std::uint8_t { cells, corners, none, smooth };

struct Progress {
  double seconds = 0;  ///< Since the call.
  std::optional<double> cost{};
  std::optional<double> lower_bound{};
  std::size_t jobs_done = 0;  ///< Set when several jobs are solved in one call.
  std::size_t jobs = 1;
};

/// How to search. What is unset here comes from `Job::options`, and then from the default.
struct Options {
  std::optional<Strategy> strategy{};  ///< Default: automatic.
  std::optional<double>
      time_limit{};  ///< Seconds from the call. Default: an effort to suit the job.
  std::optional<std::uint64_t> seed{};  ///< Default: 1.
  std::optional<int> threads{};         ///< Default: all cores.
  std::optional<bool> compare{};        ///< Also price `given` and `nearest`. Default: no.
  std::optional<PathDetail> path{};     ///< Default: cells.
  /// Called a few times a second during long work, on the calling thread. It must not throw.
  std::function<void(const Progress&)> on_progress{};
  /// Once this is true, the search ends and the best plan so far is returned.
  const std::atomic<bool>* stop = nullptr;
  /// Routes get a cost, but no stops and no path, which saves most of a huge plan's memory.
  bool costs_only = false;
};

struct Job {
  std::optional<Map> map{};
  std::shared_ptr<const Matrix> matrix{};
  std::optional<Moves> moves{};  ///< Default: the map's own.
  bool cut_corners = false;
  Metric metric = Metric::euclidean;

  std::optional<Place> start{};
  End end{};
  std::vector<Target> targets{};
  std::vector<Place> depots{};
  std::optional<double> capacity{};
  std::vector<Agent> agents{Agent{}};
  Objective objective = Objective::total;

  bool beside = false;
  double clearance = 0;
  double snap = 0;
  Unknown unknown = Unknown::wall;
  std::optional<double> cell_size{};
  std::optional<double> speed{};
  bool allow_unserved = false;

  Options options{};
  std::optional<std::string> group_by{};  ///< The header of one of `columns`; see `split_groups`.
  std::vector<Column> columns{};
  std::string source{};                 ///< The file's name, which begins error messages.
  std::vector<std::string> files{};     ///< The paths of all the files that it was read from.
  std::vector<std::string> warnings{};  ///< What its readers noticed.
  bool y_down = false;        ///< With no map: y counts rows, so drawings have it point down.
  std::vector<Link> links{};  ///< Besides the map's own.
  bool names_nodes = false;   ///< With a matrix: each stop gives its `node`.

  std::optional<double> service{};  ///< These two are for targets that have none of their own.
  std::optional<double> prize{};
  std::optional<Shift> shift{};
  std::optional<double> range{};  ///< No trip costs more.
  std::optional<int> orders_per_trip{};
  std::optional<double> depot_time{};  ///< Seconds spent at each depot stop.
  bool clock_times = false;            ///< Times are of the day, and are shown so.
  std::string table{};                 ///< For messages: the name of the targets' file.
  bool list_unserved = false;          ///< The stop list ends with the targets that were left out.

  bool levels = false;  ///< A location that no bin bears is at the bin whose name begins it.
  std::shared_ptr<const BinTable> bins{};  ///< Its names come before the map's own.
  std::vector<std::string> then_by{};      ///< With `group_by`: further columns to group by.
  bool prizes_elsewhere = false;  ///< It is a group of a job that has prizes, so it needs none.
  int first_node = 0;             ///< The number that the report gives to a matrix's first node.

  std::shared_ptr<const Mask> keep_out{};    ///< Its occupied cells are walls.
  std::shared_ptr<const Mask> speed_mask{};  ///< A value v leaves 100 - v percent of the speed.
  double inflation = 0;                      ///< Floor within this distance of a wall costs more.
  bool avoid = false;  ///< Time runs in ticks, and agents keep out of each other's way.
};

}  // namespace gridtour
