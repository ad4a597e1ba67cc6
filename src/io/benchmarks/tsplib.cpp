// TSPLIB and CVRPLIB files (Reinelt, "TSPLIB 95").
#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <utility>

#include "base/find.hpp"
#include "base/text.hpp"
#include "io/benchmarks/parsers.hpp"
#include "io/benchmarks/sop.hpp"
#include "io/benchmarks/tsplib_matrix.hpp"
#include "io/text/numbers.hpp"
#include "io/text/scanner.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {
namespace {

struct WeightType {
  std::string_view name;
  Metric metric;
  int coordinates;  ///< 0 for a matrix.
};

constexpr std::array<WeightType, 12> kWeightTypes{{
    {"explicit", Metric::euclidean, 0},
    {"euc_2d", Metric::rounded_euclidean, 2},
    {"euc_3d", Metric::rounded_euclidean, 3},
    {"exact_2d", Metric::euclidean, 2},
    {"exact_3d", Metric::euclidean, 3},
    {"man_2d", Metric::rounded_manhattan, 2},
    {"man_3d", Metric::rounded_manhattan, 3},
    {"max_2d", Metric::rounded_chebyshev, 2},
    {"max_3d", Metric::rounded_chebyshev, 3},
    {"ceil_2d", Metric::ceiled_euclidean, 2},
    {"att", Metric::pseudo_euclidean, 2},
    {"geo", Metric::geographic, 2},
}};

constexpr auto kProblemTypes = std::to_array<std::string_view>(
    {"tsp", "atsp", "sop", "tsptw", "cvrp", "vrptw", "cvrptw", "pcvrptw"});

/// Keywords that do not change the problem.
constexpr std::array<std::string_view, 4> kRemarks{"name", "comment", "display_data_type",
                                                   "node_coord_type"};

bool differs_by_direction(const Matrix& matrix) {
  const std::size_t size = matrix.size;
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < row; ++column) {
      if (matrix.entries[row * size + column] != matrix.entries[column * size + row]) return true;
    }
  }
  return false;
}

class TsplibReader {
 public:
  explicit TsplibReader(std::string_view text) : scanner_(text, ":") {}

  Job read() && {
    scanner_.naming_line([&] {
      for (std::string_view word; !(word = scanner_.word()).empty() && folded(word) != "eof";) {
        read_entry(word);
      }
    });
    if (type_ == "sop") return finish_sop();
    require_complete();
    return assemble();
  }

 private:
  /// A section's values, each with its node's number.
  template <class Value>
  using ByNode = std::vector<std::pair<std::int64_t, Value>>;

  void read_entry(std::string_view word) {
    if (to_number(word)) refuse("there are more numbers than a DIMENSION of {} needs", size_);
    const std::string key = folded(word);
    if (std::ranges::find(kRemarks, key) != kRemarks.end()) {
      scanner_.line();
      return;
    }
    if (!seen_.insert(key).second) refuse("{} is given twice", printable(word));
    if (key.ends_with("_section")) {
      read_section(key, word);
    } else {
      read_setting(key, word, scanner_.at_line_end() ? "" : scanner_.word());
      scanner_.line();
    }
  }

  void read_setting(const std::string& key, std::string_view word, std::string_view value) {
    if (key == "type") {
      type_ = folded(value);
      if (std::ranges::count(kProblemTypes, type_) == 0) {
        refuse(
            "the TYPE {} is not supported; only TSP, ATSP, SOP, TSPTW, CVRP, VRPTW, CVRPTW and "
            "PCVRPTW are",
            in_quotes(value));
      }
    } else if (key == "dimension") {
      const std::int64_t size = parse_whole(value, "the DIMENSION");
      if (size < 1 || size > limits::kTargets) {
        refuse("the DIMENSION {} is not from 1 to the limit of {}", size, limits::kTargets);
      }
      size_ = static_cast<int>(size);
    } else if (key == "capacity") {
      job_.capacity = checked_number(parse_number(value, "the CAPACITY"), kLoadRange, "CAPACITY");
    } else if (key == "edge_weight_type") {
      weights_ = find_row(kWeightTypes, folded(value), &WeightType::name);
      if (weights_ == nullptr) {
        refuse("the EDGE_WEIGHT_TYPE {} is not supported", in_quotes(value));
      }
    } else if (key == "edge_weight_format") {
      layout_ = folded(value);
    } else if (key == "vehicles") {
      vehicles_ = value;
    } else if (key == "service_time") {
      job_.service =
          checked_number(parse_number(value, "the SERVICE_TIME"), kAmountRange, "SERVICE_TIME");
    } else if (key == "distance") {
      refuse("{} is not supported; remove it, and limit a trip's length with `range`", word);
    } else {
      refuse("the keyword {} is not supported", in_quotes(word));
    }
  }

  void read_section(const std::string& key, std::string_view word) {
    if (size_ == 0) refuse("no DIMENSION comes before the {}", printable(word));
    if (weights_ == nullptr) refuse("no EDGE_WEIGHT_TYPE comes before the {}", printable(word));
    const bool has_matrix = weights_->coordinates == 0;
    if (key == "display_data_section" || (key == "node_coord_section" && has_matrix)) {
      while (at_number()) scanner_.line();
    } else if (type_ == "sop") {
      if (key != "edge_weight_section" || !has_matrix) {
        refuse("the TYPE SOP has only an EDGE_WEIGHT_SECTION, of the EDGE_WEIGHT_TYPE EXPLICIT");
      }
      sop_ = read_sop_section(scanner_, layout_, size_);
    } else if (key == "node_coord_section") {
      read_coordinates();
    } else if (key == "edge_weight_section") {
      if (!has_matrix) refuse("an EDGE_WEIGHT_SECTION needs the EDGE_WEIGHT_TYPE EXPLICIT");
      job_.matrix =
          std::make_shared<const Matrix>(read_tsplib_matrix(scanner_, layout_, size_, false));
      for (int node = 0; node < size_; ++node) add_node(node + 1, Position(node, 0));
    } else if (key == "demand_section") {
      read_demands();
    } else if (key == "time_window_section") {
      read_windows();
    } else if (key == "service_time_section") {
      services_ = read_amounts("SERVICE_TIME_SECTION", "service time");
    } else if (key == "prize_section") {
      prizes_ = read_amounts("PRIZE_SECTION", "prize");
    } else if (key == "depot_section") {
      read_depot();
    } else {
      refuse("the section {} is not supported", in_quotes(word));
    }
  }

  bool at_number() {
    scanner_.skip_separators();
    return !scanner_.at_end() && std::isalpha(static_cast<unsigned char>(scanner_.rest()[0])) == 0;
  }

  std::int64_t next_id(std::string_view section, int done) {
    if (!at_number()) refuse("the {} has {} nodes, but the DIMENSION is {}", section, done, size_);
    return parse_whole(scanner_.word(), "a node's number");
  }

  double next_on_line(std::string_view what) {
    return parse_number(scanner_.at_line_end() ? "" : scanner_.word(), what);
  }

  void add_node(std::int64_t id, Position at) {
    ids_.emplace_back(id, job_.targets.size());
    job_.targets.push_back({.at = std::move(at), .name = std::to_string(id)});
  }

  void read_coordinates() {
    constexpr std::size_t kShortestLine = 6;
    job_.targets.reserve(std::min<std::size_t>(size_, scanner_.rest().size() / kShortestLine));
    const auto coordinate = [&] { return checked_coordinate(next_on_line("a coordinate")); };
    for (int node = 0; node < size_; ++node) {
      const std::int64_t id = next_id("NODE_COORD_SECTION", node);
      Position at{coordinate(), coordinate()};
      if (weights_->coordinates > 2) at.more.push_back(coordinate());
      if (!scanner_.at_line_end()) {
        refuse("the node has more than the {} coordinates of its EDGE_WEIGHT_TYPE",
               weights_->coordinates);
      }
      add_node(id, std::move(at));
    }
  }

  void read_demands() {
    for (int node = 0; node < size_; ++node) {
      const std::int64_t id = next_id("DEMAND_SECTION", node);
      demands_.emplace_back(id, checked_number(next_on_line("a demand"), kLoadRange, "demand"));
    }
  }

  double next_amount(std::string_view noun) {
    return checked_number(next_on_line(fmt::format("the {}", noun)), kAmountRange, noun);
  }

  ByNode<double> read_amounts(std::string_view section, std::string_view noun) {
    ByNode<double> amounts;
    for (int node = 0; node < size_; ++node) {
      const std::int64_t id = next_id(section, node);
      amounts.emplace_back(id, next_amount(noun));
    }
    return amounts;
  }

  void read_windows() {
    for (int node = 0; node < size_; ++node) {
      const std::int64_t id = next_id("TIME_WINDOW_SECTION", node);
      const double earliest = next_amount("earliest time");
      const double latest = next_amount("latest time");
      if (latest < earliest) refuse("the window of node {} ends before it begins", id);
      windows_.emplace_back(id, std::pair(earliest, latest));
    }
  }

  void read_depot() {
    while (at_number()) {
      const std::int64_t id = parse_whole(scanner_.word(), "a depot");
      if (id == -1) return;
      if (depot_) refuse("a second depot is not supported; a job file may have several");
      depot_ = id;
    }
  }

  [[nodiscard]] bool carries() const { return type_ == "cvrp" || !demands_.empty(); }

  void require_complete() const {
    if (seen_.empty()) refuse("the file is empty");
    if (job_.targets.empty()) {
      refuse("the {} is missing", weights_ != nullptr && weights_->coordinates == 0
                                      ? "EDGE_WEIGHT_SECTION"
                                      : "NODE_COORD_SECTION");
    }
    if (carries() && !job_.capacity) refuse("the CAPACITY is missing");
    if ((carries() || job_.capacity) && demands_.empty()) refuse("the DEMAND_SECTION is missing");
    if (type_.ends_with("tw") && windows_.empty()) refuse("the TIME_WINDOW_SECTION is missing");
  }

  template <class Value>
  static void sort_by_id(ByNode<Value>& nodes, std::string_view section) {
    if (!std::ranges::is_sorted(nodes)) std::ranges::sort(nodes);
    const auto twin = std::ranges::adjacent_find(nodes, {}, &std::pair<std::int64_t, Value>::first);
    if (twin != nodes.end()) refuse("the {} has node {} twice", section, twin->first);
  }

  [[nodiscard]] std::size_t index_of(std::int64_t id, std::string_view section) const {
    const auto found = std::ranges::lower_bound(ids_, std::pair(id, std::size_t{0}));
    if (found == ids_.end() || found->first != id) {
      refuse("the {} names node {}, which does not exist", section, id);
    }
    return found->second;
  }

  Job finish_sop() {
    if (!sop_) refuse("the EDGE_WEIGHT_SECTION is missing, or comes before the TYPE SOP");
    sop_->service = job_.service;
    return *std::move(sop_);
  }

  template <class Value, class Set>
  void set_rules(ByNode<Value>& values, std::string_view section, Set set) {
    sort_by_id(values, section);
    for (const auto& [id, value] : values)
      set(job_.targets[index_of(id, section)].rules.edit(), value);
  }

  void set_rules() {
    set_rules(windows_, "TIME_WINDOW_SECTION", [](TargetRules& rules, auto window) {
      rules.earliest = window.first;
      rules.latest = window.second;
    });
    set_rules(services_, "SERVICE_TIME_SECTION",
              [](TargetRules& rules, double service) { rules.service = service; });
    set_rules(prizes_, "PRIZE_SECTION",
              [](TargetRules& rules, double prize) { rules.prize = prize; });
  }

  /// With no windows, one agent's trips stand for any number of vehicles.
  void set_fleet(const TargetRules& depot) {
    if (depot.service.value_or(0) > 0)
      job_.warnings.emplace_back("the depot's service time is ignored");
    if (windows_.empty()) {
      if (vehicles_)
        job_.warnings.emplace_back("VEHICLES is ignored: the plan may have any number of trips");
      return;
    }
    job_.shift = {.from = depot.earliest.value_or(0), .to = depot.latest};
    const std::int64_t ample =
        carries() ? std::clamp<std::int64_t>(size_ - 1, 1, limits::kAgents) : 1;
    const std::int64_t count = vehicles_ ? parse_whole(*vehicles_, "VEHICLES") : ample;
    if (count < 1 || count > limits::kAgents) {
      refuse("VEHICLES is {}; it must be from 1 to the limit of {}", count, limits::kAgents);
    }
    job_.agents.resize(count);
  }

  Job assemble() {
    sort_by_id(ids_, "NODE_COORD_SECTION");
    sort_by_id(demands_, "DEMAND_SECTION");
    for (const auto& [id, load] : demands_)
      job_.targets[index_of(id, "DEMAND_SECTION")].load = load;
    set_rules();
    const auto home = job_.targets.begin() +
                      static_cast<std::ptrdiff_t>(depot_ ? index_of(*depot_, "DEPOT_SECTION") : 0);
    if (carries()) {
      if (home->load != 0) refuse("the depot, node {}, has a demand; it must be 0", home->name);
      job_.depots = {home->at};
    }
    set_fleet(*home->rules);
    job_.start = home->at;
    job_.end = End::start();
    job_.metric = weights_->metric;
    job_.names_nodes = job_.matrix && (type_ == "atsp" || differs_by_direction(*job_.matrix));
    job_.first_node = 1;
    job_.targets.erase(home);
    return std::move(job_);
  }

  Scanner scanner_;
  Job job_;  ///< Until the end, every node is a target.
  std::set<std::string> seen_;
  std::string type_;
  std::string layout_;
  const WeightType* weights_ = nullptr;
  int size_ = 0;
  ByNode<std::size_t> ids_;  ///< With each one's place in the file.
  ByNode<double> demands_;
  ByNode<std::pair<double, double>> windows_;
  ByNode<double> services_;
  ByNode<double> prizes_;
  std::optional<std::string_view> vehicles_;
  std::optional<Job> sop_;
  std::optional<std::int64_t> depot_;
};

}  // namespace

Job parse_tsplib(std::string_view text) { return TsplibReader(text).read(); }

}  // namespace gridtour::io
