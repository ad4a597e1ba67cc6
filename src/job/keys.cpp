// After a change here, `make keys` rewrites the schema and Python's typed keywords.
#include "job/keys.hpp"

#include <gridtour/limits.hpp>

#include "job/key_rows.hpp"

namespace gridtour {
namespace {

constexpr Range kRadiusRange{0, limits::kCoordinate};
constexpr Range kFactorRange{1 / limits::kCoordinate, limits::kCoordinate};
constexpr Range kRankRange{-limits::kCoordinate, limits::kCoordinate};
constexpr Range kSequenceRange{-1e15, 1e15};  // Whole numbers are exact this far.
constexpr Range kYawRange{-limits::kCoordinate, limits::kCoordinate};
constexpr Range kOrdersRange{1, limits::kTargets};

}  // namespace

template <>
std::span<const KeyOf<Job>> keys_of() {
  using namespace key_rows;
  using enum Topic;
  static const std::vector<KeyOf<Job>> keys{
      custom<Job>("$schema", input, "", "For editors; it is ignored"),
      custom<Job>("version", input, "", "Of the job file's format: 1"),
      custom<Job>("map", input, "", "A path, rows of letters, or the cells' costs"),
      custom<Job>("matrix", input, "",
                  "In place of a map: distances from the row's node to the column's"),
      custom<Job>("targets", input, "FILE",
                  "A table of x, y or location, and optionally name, load"),
      custom<Job>("bins", input, "FILE", "A table of location, x and y, which names positions"),
      custom<Job>("format", input, "NAME", "Of the map's file (default: by the extension)"),
      custom<Job>("columns", input, "OURS=YOURS", "The headers of the tables: location=Bin"),
      custom<Job>("encoding", input, "NAME",
                  "Of text files, such as windows-1252 (default: UTF-8)"),
      custom<Job>("targets_encoding", input, "NAME", "Of the targets' file alone, such as utf-16"),
      custom<Job>("sheet", input, "NAME", "The layout's sheet in a workbook (default: the first)"),
      custom<Job>("targets_sheet", input, "NAME", "The same for the targets"),
      custom<Job>("bins_sheet", input, "NAME", "The same for the bins"),
      custom<Job>("layer", input, "NAME", "The tile layer of a Tiled level that is the map"),
      custom<Job>("objects", input, "NAME",
                  "That level's objects of this layer or class are the targets"),
      custom<Job>("wall_tiles", input, "TILES", "Tile numbers that are walls: 2-9,12"),
      custom<Job>("floor_tiles", input, "TILES",
                  "Tile numbers that are floor; all else is wall. On a layout, text that is floor"),
      custom<Job>("tile_costs", input, "TILES=COST", "What floor of these tiles costs: 7=5"),
      flag<&Job::levels>("levels", input,
                         "A location such as 12-034-B, which no bin bears, is at the bin 12-034"),
      custom<Job>("group_by", input, "COLUMN",
                  "One plan for each value in this column of the targets"),

      custom<Job>("start", stops, "P", "Default: the first depot, or else the best target"),
      custom<Job>("end", stops, "P", "anywhere (default), start, or a position"),
      custom<Job>("depots", stops, "P", "A place that loads are carried to"),
      custom<Job>("agents", stops, "N", "How many share the work (default: 1)"),
      number<&Job::capacity>("capacity", stops, "C", kLoadRange,
                             "The most that an agent carries at a time"),
      choice<&Job::objective>("objective", stops, "NAME",
                              {"total", "longest", "finish", "agents", "prize"},
                              "What to minimise: total (default), longest (route), finish (time), "
                              "agents (in use) or prize (left out)"),
      flag<&Job::avoid>("avoid", stops, "Keep the agents out of each other's way, tick by tick"),
      flag<&Job::beside>("beside", stops, "Serve a target on a wall from a cell next to it"),
      number<&Job::snap>("snap", stops, "R", kRadiusRange,
                         "Move a position on a wall to the nearest floor within this distance"),
      flag<&Job::allow_unserved>("allow_unserved", stops,
                                 "Plan the rest, and list the targets that cannot be served"),

      duration<&Job::service>("service", rules, "Seconds spent at a target that gives none"),
      duration<&Job::depot_time>("depot_time", rules, "Seconds spent at each depot stop"),
      custom<Job>("shift", rules, "FROM-TO",
                  "When agents set out, and when they have finished, as in 06:00-14:00"),
      number<&Job::range>("range", rules, "R", kAmountRange, "The most that a trip may cost"),
      number<&Job::prize>("prize", rules, "V", kAmountRange,
                          "Make targets optional: leaving one out costs this much"),
      whole<&Job::orders_per_trip>("orders_per_trip", rules, kOrdersRange,
                                   "The most orders in one trip"),

      choice<&Job::moves>("moves", travel, "RULE",
                          {"four", "eight", "king", "diagonal-only", "knight"},
                          "four, eight, king, diagonal-only or knight (default: eight on .map, ROS "
                          "maps and images, else four)"),
      custom<Job>("links", travel, "", "Stairs, lifts and teleports: from, to, cost and both"),
      flag<&Job::cut_corners>("cut_corners", travel, "Let a diagonal step brush a wall"),
      choice<&Job::metric>(
          "metric", travel, "NAME",
          {"euclidean", "manhattan", "chebyshev", "rounded-euclidean", "rounded-manhattan",
           "rounded-chebyshev", "ceiled-euclidean", "pseudo-euclidean", "geographic"},
          "With no map: euclidean (default), manhattan or chebyshev"),
      number<&Job::clearance>("clearance", travel, "R", kRadiusRange,
                              "Keep more than this distance away from walls"),
      number<&Job::inflation>("inflation", travel, "R", kRadiusRange,
                              "Floor within this distance of a wall costs more, the nearer it is"),
      custom<Job>("keep_out", travel, "MASK.yaml", "A Nav2 mask whose occupied cells are walls"),
      custom<Job>("speed_mask", travel, "MASK.yaml",
                  "A Nav2 mask of the percentage of speed that is lost"),
      choice<&Job::unknown>("unknown", travel, "AS", {"wall", "floor"},
                            "A ROS map's unknown cells: wall (default) or floor"),
      number<&Job::cell_size>("cell_size", travel, "L", kFactorRange, "Multiply costs by this"),
      number<&Job::speed>("speed", travel, "V", kFactorRange,
                          "Also give times in seconds, at this much cost a second"),

      flag<&Job::list_unserved>("list_unserved", output,
                                "End the stop list with a row for each target that was left out"),
  };
  return keys;
}

template <>
std::span<const KeyOf<Options>> keys_of() {
  using namespace key_rows;
  using enum Topic;
  static const std::vector<KeyOf<Options>> keys{
      choice<&Options::strategy>("strategy", search, "NAME", {"auto", "exact", "nearest", "given"},
                                 "auto (default), exact (go on to a proof), nearest (nearest "
                                 "first) or given (input order)"),
      number<&Options::time_limit>("time_limit", search, "S", {0},
                                   "Search until a proof, or be done in this many seconds; 0 asks "
                                   "for the first plan"),
      whole<&Options::seed>("seed", search, {0},
                            "With no time limit, one seed gives one plan (default: 1)"),
      whole<&Options::threads>("threads", search, {1, limits::kThreads}, "Default: all cores"),
      flag<&Options::compare>("compare", search,
                              "Also report the baselines: what given and nearest cost, and with "
                              "orders single and first_come"),
      choice<&Options::path>("path", output, "DETAIL", {"cells", "corners", "none", "smooth"},
                             "A route's path lists its cells (default), corners or none, or is "
                             "smooth: straight lines at any angle"),
  };
  return keys;
}

template <>
std::span<const KeyOf<Agent>> keys_of() {
  using namespace key_rows;
  using enum Topic;
  static const std::vector<KeyOf<Agent>> keys{
      custom<Agent>("start", stops, "P", "Default: the job's"),
      custom<Agent>("end", stops, "P", "Default: the job's"),
      number<&Agent::capacity>("capacity", stops, "C", kLoadRange, "Default: the job's"),
      custom<Agent>("shift", rules, "FROM-TO", "Default: the job's"),
      number<&Agent::range>("range", rules, "R", kAmountRange, "Default: the job's"),
      whole<&Agent::orders_per_trip>("orders_per_trip", rules, kOrdersRange, "Default: the job's"),
  };
  return keys;
}

template <>
std::span<const KeyOf<Target>> keys_of() {
  using namespace key_rows;
  using enum Topic;
  static const std::vector<KeyOf<Target>> keys{
      custom<Target>("at", stops, "P", "A position"),
      custom<Target>("any_of", stops, "", "A list of places, any one of which serves"),
      custom<Target>("location", stops, "", "The name of a bin"),
      label<&Target::name>("name", stops, "Default: the location, if any"),
      number<&Target::load>("load", stops, "L", kLoadRange, "What is picked up (default: 1)"),
  };
  return keys;
}

template <>
std::span<const KeyOf<TargetRules>> keys_of() {
  using namespace key_rows;
  using enum Topic;
  using Rules = TargetRules;
  static const std::vector<KeyOf<Rules>> keys{
      duration<&Rules::service>("service", rules, "Seconds spent there (default: the job's)"),
      moment<&Rules::earliest>("earliest", rules, "The service begins no earlier"),
      moment<&Rules::latest>("latest", rules, "The service begins no later"),
      custom<Rules>("to", rules, "P", "The load goes there, and not to a depot"),
      custom<Rules>("after", rules, "", "Targets that the same agent serves before it"),
      number<&Rules::rank>("rank", rules, "R", kRankRange, "Within a trip, ranks never fall"),
      number<&Rules::prize>("prize", rules, "V", kAmountRange,
                            "What it costs to leave out (default: the job's)"),
      label<&Rules::order>("order", rules, "Targets with the same are served in one trip"),
      moment<&Rules::release>("release", rules, "Its trip begins no earlier"),
      moment<&Rules::due>("due", rules, "Its trip reaches a depot no later"),
      number<&Rules::sequence>("sequence", rules, "N", kSequenceRange,
                               "Its turn under the strategy given"),
      number<&Rules::yaw>("yaw", rules, "A", kYawRange, "The heading to stop in, in radians"),
  };
  return keys;
}

template <>
std::span<const KeyOf<Delivery>> keys_of() {
  using namespace key_rows;
  using enum Topic;
  static const std::vector<KeyOf<Delivery>> keys{
      custom<Delivery>("at", rules, "P", "A position"),
      custom<Delivery>("any_of", rules, "", "A list of places, any one of which serves"),
      custom<Delivery>("location", rules, "", "The name of a bin"),
      duration<&Delivery::service>("service", rules, "Seconds spent there (default: the job's)"),
      moment<&Delivery::earliest>("earliest", rules, "The service begins no earlier"),
      moment<&Delivery::latest>("latest", rules, "The service begins no later"),
  };
  return keys;
}

}  // namespace gridtour
