// A plan laid out on a plane, for the picture and the replay page alike. x runs right and y down.
// On a map a cell is one unit wide; points and matrix nodes are fitted into about 1000 units.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/none.hpp"

namespace gridtour::draw {

struct Box {
  Point low{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  Point high{-low.x, -low.y};

  void include(Point point);
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] double width() const { return high.x - low.x; }
  [[nodiscard]] double height() const { return high.y - low.y; }
};

/// A stop on its track.
struct Mark {
  std::size_t vertex = 0;
  int trip = 0;                ///< The trip that arrives here, from 0.
  std::optional<Point> aim{};  ///< The neighbouring cell that the stop serves, if it serves one.
  int pickup = kNone;          ///< Of a delivery: the stop where its load came on board.
};

/// A step that takes a link.
struct Jump {
  std::size_t vertex = 0;  ///< Where it lands.
  double cost = 0;         ///< In cells.
};

/// Under `avoid`: an agent stands still, and does no work.
struct Wait {
  Point at;
  std::int64_t from = 0;
  std::int64_t ticks = 0;
};

struct Track {
  std::vector<Point> line;  ///< Every stop and corner, in order.
  std::vector<Mark> marks;  ///< One for each stop of the route.
  std::vector<Jump> jumps;
  int trips = 0;  ///< How often it unloads.
  std::vector<Wait> waits;
};

/// A target that no route serves.
struct UnroutedTarget {
  /// One that is `waiting` is not at fault, in a job that has no plan.
  enum class Kind : std::uint8_t { waiting, unserved, skipped };

  Point at;
  std::string label;
  Kind kind = Kind::waiting;
  int target = 0;  ///< Its index in the job.
};

/// A start, end or depot that the job gives, whether or not a route comes to it.
struct Facility {
  StopKind kind = StopKind::depot;
  Point at;
  std::string name{};
};

/// The way that a target has its stop face.
struct Heading {
  Point at;
  double angle = 0;  ///< In radians, clockwise from the right.
};

struct Scene {
  Box box;                           ///< Holds everything below, and the known part of the map.
  std::vector<Track> tracks;         ///< One for each route.
  std::vector<Facility> facilities;  ///< Every depot; with no plan, the starts and ends too.
  std::vector<UnroutedTarget> unrouted;
  std::vector<Heading> headings{};
  /// With no map: the corner that was fitted to 0,0, and the length that was fitted to one unit.
  Point fitted_corner{};
  double fitted_unit = 1;
};

/// A point of a scene is at `origin + step * point` in the job's coordinates.
struct Axes {
  Point origin;
  Point step;
  bool swapped = false;  ///< The job gives the second first, as a latitude.
};

/// `known` is the part of the job's map to show in any case.
Scene lay_out(const Job& job, const Plan& plan, const Box& known);

/// Nothing for a bare matrix, or for points that all coincide.
std::optional<Axes> axes_of(const Job& job, const Scene& scene);

}  // namespace gridtour::draw
