// The heat map: how often each cell is entered, over all routes and groups.
#include <gridtour/write.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ostream>
#include <unordered_map>

#include "io/draw/floor.hpp"
#include "io/draw/geometry.hpp"
#include "io/draw/legend.hpp"
#include "io/draw/words.hpp"
#include "io/report/omissions.hpp"
#include "io/text/output.hpp"
#include "io/text/wording.hpp"
#include "job/line.hpp"

namespace gridtour {
namespace draw {
namespace {

// ColorBrewer's YlOrRd (Cynthia Brewer), which also reads in grey.
constexpr std::array<std::string_view, 7> kHeatColours = {
    "#ffeda0", "#fed976", "#feb24c", "#fd8d3c", "#fc4e2a", "#e31a1c", "#b10026"};
constexpr std::size_t kFirstDarkHeat = 4;
constexpr double kHeatMapSide = 1300;
constexpr double kLargestHeatCell = 40;
constexpr double kLeastHeatMapWidth = 640;
constexpr double kLeastCountedCell = 18;  // Larger cells show their count.
constexpr double kLeastArrowedCell = 6;
constexpr std::size_t kMostTippedCells = 20'000;

struct Traffic {
  Cell cell;  ///< As the scene has it: rows run down.
  std::size_t passes = 0;
};

class TrafficCount {
 public:
  explicit TrafficCount(const Map& map) : map_(map) {}

  /// A route passes its first cell, and each that it enters. A link skips the cells between.
  void add(const Track& track, bool is_smooth) {
    const auto cell_of = [&](std::size_t k) {
      return Cell{static_cast<int>(track.line[k].x), static_cast<int>(track.line[k].y)};
    };
    if (track.line.empty() ||
        std::ranges::count(track.line, track.line[0]) == std::ssize(track.line)) {
      return;
    }
    pass(cell_of(0));
    auto jump = track.jumps.begin();
    for (std::size_t k = 1; k < track.line.size(); ++k) {
      const Cell from = cell_of(k - 1);
      const Cell leg{cell_of(k).x - from.x, cell_of(k).y - from.y};
      const bool jumps = jump != track.jumps.end() && jump->vertex == k;
      if (jumps) ++jump;
      if (is_smooth && !jumps) {
        pass_line(from, cell_of(k));
        continue;
      }
      const int steps = jumps ? 1 : std::gcd(leg.x, leg.y);
      for (int step = 1; step <= steps; ++step) {
        pass({from.x + leg.x / steps * step, from.y + leg.y / steps * step});
      }
    }
  }

  /// Row by row.
  [[nodiscard]] std::vector<Traffic> cells() const {
    std::vector<Traffic> cells;
    for (const auto& entry : counts_) cells.push_back(entry.second);
    std::ranges::sort(cells, {}, [&](const Traffic& each) { return map_.index_of(each.cell); });
    return cells;
  }

 private:
  void pass(Cell cell) {
    if (map_.contains(cell))
      ++counts_.try_emplace(map_.index_of(cell), Traffic{cell}).first->second.passes;
  }

  void pass_line(Cell from, Cell to) {
    const auto cross = [&](Cell cell, double /*share*/) {
      if (cell != from) pass(cell);
      return true;
    };
    follow_line(from, to, cross, [](Cell /*brushed*/) { return true; });
  }

  const Map& map_;
  std::unordered_map<std::size_t, Traffic> counts_;
};

class HeatMap {
 public:
  HeatMap(std::span<const Job> jobs, std::span<const Plan> plans)
      : map_(*jobs.front().map),
        backdrop_(backdrop_of(jobs.front())),
        box_(backdrop_.known),
        left_out_(io::omissions_phrase(jobs, plans)) {
    TrafficCount count(map_);
    for (std::size_t group = 0; group < plans.size(); ++group) {
      const Scene scene = lay_out(jobs[group], plans[group], backdrop_.known);
      box_.include(scene.box.low);
      box_.include(scene.box.high);
      for (const Track& track : scene.tracks) count.add(track, plans[group].smooth);
      routes_ += scene.tracks.size();
      if (group == 0) facilities_ = scene.facilities;
      for (const UnroutedTarget& target : scene.unrouted) {
        if (target.kind == UnroutedTarget::Kind::unserved) unserved_.push_back(target);
      }
    }
    cells_ = count.cells();
    if (!cells_.empty()) busiest_ = std::ranges::max(cells_, {}, &Traffic::passes);
    band_ =
        std::max<std::size_t>(1, (busiest_.passes + kHeatColours.size() - 1) / kHeatColours.size());
    panel_ = {{kPanelMargin, 82},
              std::min(kLargestHeatCell, kHeatMapSide / std::max(box_.width(), box_.height()))};
  }

  void write(std::ostream& out) {
    write_caption();
    draw_map(svg_, define_map(svg_, backdrop_), box_, panel_);
    draw_cells();
    if (panel_.scale >= kLeastArrowedCell) label_cells();
    draw_links(svg_, backdrop_.links, box_, panel_);
    for (const Facility& facility : facilities_) {
      // Off the centre, which has the count.
      svg_.add_stop(facility.kind, pixel(facility.at + Point{0.45, 0.45}), 3.5, kInk,
                    facility.name);
    }
    for (const UnroutedTarget& target : unserved_)
      svg_.add_cross(pixel(target.at), 4.5, target.label);
    const Point corner = pixel(box_.high);
    const double width = std::ceil(std::max(kLeastHeatMapWidth, corner.x) + kPanelMargin);
    const double bottom = write_legend(corner.y + kPanelMargin, width);
    write_svg(out, svg_, {width, std::ceil(bottom + kPanelMargin / 2)});
  }

 private:
  [[nodiscard]] Point pixel(Point point) const {
    return panel_.corner + (point - box_.low) * panel_.scale;
  }
  [[nodiscard]] Point corner_of(const Traffic& each) const {
    return pixel({1.0 * each.cell.x, 1.0 * each.cell.y});
  }
  [[nodiscard]] std::size_t shade_of(const Traffic& each) const {
    return (each.passes - 1) / band_;
  }

  [[nodiscard]] std::string describe(const Traffic& each) const {
    const Point at = map_.centre_of(each.cell);
    return fmt::format("{} at {:.10g},{:.10g}", counted(each.passes, "time"), at.x, at.y);
  }

  void write_caption() {
    svg_.add_text({kPanelMargin, 28}, "How often each cell is walked",
                  fmt::format(R"(font-size="{}" font-weight="bold")", kHeadlineSize));
    svg_.add_text({kPanelMargin, 49},
                  cells_.empty() ? "No cell is walked."
                                 : fmt::format("Over {}. Most often: {}.",
                                               counted(routes_, "route"), describe(busiest_)));
    svg_.add_text({kPanelMargin, 68},
                  left_out_.empty() ? "Nothing was left out."
                                    : "Left out, and so not counted: " + left_out_ + ".",
                  left_out_.empty() ? "" : fmt::format(R"(fill="{}")", kAlarm));
  }

  void draw_cells() {
    // On a large map a cell is less than a pixel. The hottest are drawn last, so that they show.
    const double side = std::max(panel_.scale, 1.5);
    const bool tipped = cells_.size() <= kMostTippedCells;
    for (std::size_t shade = 0; shade < kHeatColours.size(); ++shade) {
      svg_.add("<g class=\"heat\" fill=\"{}\" shape-rendering=\"crispEdges\">\n",
               kHeatColours.at(shade));
      for (const Traffic& each : cells_) {
        if (shade_of(each) != shade) continue;
        const Point corner = corner_of(each);
        svg_.add(R"(<path d="M{0:.2f} {1:.2f}h{2:.2f}v{2:.2f}h-{2:.2f}z")", corner.x, corner.y,
                 side);
        tipped ? svg_.add("><title>{}</title></path>\n", describe(each)) : svg_.add("/>\n");
      }
      svg_.add("</g>\n");
    }
  }

  /// The heat covers the floor's arrows, so they are drawn again.
  void draw_arrow(const Traffic& each) {
    const Point corner = corner_of(each);
    const int turns = static_cast<int>(map_.arrow(each.cell)) - static_cast<int>(Arrow::right);
    svg_.add(
        R"svg(<path transform="translate({:.1f} {:.1f})scale({:.2f})rotate({} .5 .5)" d="{}")svg"
        R"( fill="none" stroke="{}" stroke-width=".08"/>)",
        corner.x, corner.y, panel_.scale, 90 * turns, kChevron, kArrowColour);
  }

  /// Where counts are shown, one-way cells show a count and an arrow in turn.
  void label_cells() {
    const bool counts = panel_.scale >= kLeastCountedCell;
    const double font = std::min(0.45 * panel_.scale,
                                 0.9 * panel_.scale / width_of(std::to_string(busiest_.passes)));
    svg_.add("<g font-size=\"{:.1f}\" text-anchor=\"middle\" pointer-events=\"none\">\n", font);
    for (const Traffic& each : cells_) {
      if (map_.arrow(each.cell) != Arrow::none &&
          (!counts || (each.cell.x + each.cell.y) % 2 == 1)) {
        draw_arrow(each);
        continue;
      }
      if (!counts) continue;
      svg_.add_text(corner_of(each) + Point{panel_.scale / 2, panel_.scale / 2 + 0.35 * font},
                    std::to_string(each.passes),
                    shade_of(each) >= kFirstDarkHeat ? R"(fill="#fff")" : "");
    }
    svg_.add("</g>\n");
  }

  /// Returns its lower edge.
  double write_legend(double top, double width) {
    Legend heat(svg_, top, width);
    heat.entry("Times walked:", 0);
    for (std::size_t shade = 0; shade * band_ < busiest_.passes; ++shade) {
      const std::size_t least = shade * band_ + 1;
      const std::size_t most = std::min(busiest_.passes, least + band_ - 1);
      heat.swatch(least == most ? std::to_string(least) : fmt::format("{} to {}", least, most),
                  kHeatColours.at(shade), 14);
    }
    heat.entry("white: never", 0);
    Legend symbols(svg_, heat.bottom(), width);
    if (std::ranges::count(facilities_, StopKind::depot, &Facility::kind) > 0) {
      symbols.symbol("depot", StopKind::depot);
    }
    if (!unserved_.empty()) svg_.add_cross(symbols.entry("unserved"), 4.5);
    symbols.explain(backdrop_);
    return symbols.bottom();
  }

  const Map& map_;
  Backdrop backdrop_;
  Box box_;
  std::string left_out_;
  std::size_t routes_ = 0;
  std::vector<Facility> facilities_;
  std::vector<UnroutedTarget> unserved_;
  std::vector<Traffic> cells_;
  Traffic busiest_;
  std::size_t band_ = 1;  ///< So many counts share a colour.
  Panel panel_;
  Svg svg_;
};

}  // namespace
}  // namespace draw

void write_heat_map(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  io::require_job_for_each(jobs.size(), plans.size());
  if (plans.empty()) return write_picture(out, jobs, plans);
  if (!jobs.front().map) io::refuse("a heat map needs a map, and this job has none");
  const auto lacks_path = [](const Route& route) { return route.cost > 0 && route.path.empty(); };
  for (const Plan& plan : plans) {
    if (std::ranges::any_of(plan.routes, lacks_path)) {
      io::refuse("a heat map needs the paths that `path=none` leaves out");
    }
  }
  draw::HeatMap(jobs, plans).write(out);
}

}  // namespace gridtour
