#include "io/draw/panel.hpp"

#include <gridtour/read.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <tuple>

#include "io/draw/geometry.hpp"
#include "io/draw/labels.hpp"
#include "io/draw/stop_words.hpp"
#include "io/draw/words.hpp"
#include "io/text/wording.hpp"
#include "job/stops.hpp"

namespace gridtour::draw {
namespace {

constexpr std::size_t kMostTipped = 3000;  // Above so many stops, they lose tips and most numbers,
constexpr std::size_t kMostDotted = 30'000;  // and targets their dots.
constexpr std::size_t kSparseLabels = 400;
constexpr double kLabelHeight = 1.1;  // In font sizes; brackets and tails reach below the line.
constexpr double kLeastFacility = 4.5;

/// How many zeros a number ends in. Where labels are crowded, round numbers come first.
int roundness_of(std::size_t number) {
  int zeros = 0;
  for (; number % 10 == 0 && zeros < 9; number /= 10) ++zeros;
  return zeros;
}

class PlanDrawer {
 public:
  PlanDrawer(Svg& svg, const Job& job, const Plan& plan, const Scene& scene, const Panel& panel)
      : svg_(svg),
        plan_(plan),
        scene_(scene),
        panel_(panel),
        stops_(stops_in(plan)),
        skipped_(std::ranges::count(scene.unrouted, UnroutedTarget::Kind::skipped,
                                    &UnroutedTarget::kind)),
        words_(job, plan, scene,
               stops_ > kMostNamed ? Wording::number
               : panel.for_print   ? Wording::numbers
                                   : Wording::full),
        space_({pixel(scene.box.low) - Point{kPanelMargin, kPanelMargin},
                pixel(scene.box.high) + Point{kPanelMargin, kPanelMargin}}) {
    const double area = scene.box.width() * scene.box.height();
    const double room = panel.scale * std::sqrt(area / static_cast<double>(stops_ + skipped_ + 1));
    stroke_ = std::clamp(room / 30, 0.9, 2.6);
    radius_ = std::clamp(room / 16, 1.5, 5.5);
    font_ = std::clamp(room / 6, 10.0, 13.0);
    // A lane must stay within its cell, and is of no use if it hides the other.
    const double lane = std::min(1.2 * stroke_, panel.scale / 4);
    lane_ = job.map && lane >= 0.7 * stroke_ ? lane : 0;
  }

  void draw() {
    draw_served_cells();
    draw_skipped();
    draw_ties();
    for (std::size_t agent = 0; agent < scene_.tracks.size(); ++agent) draw_track(agent);
    draw_headings();
    for (const Facility& facility : scene_.facilities) {
      mark(facility.kind, facility.at, kInk, name_of(facility.kind));
    }
    for (const StopKind kind :
         {StopKind::depot, StopKind::end, StopKind::start, StopKind::delivery, StopKind::target}) {
      draw_stops(kind);
    }
    draw_free_starts();
    draw_unrouted();
    draw_labels();
  }

 private:
  [[nodiscard]] Point pixel(Point point) const {
    return panel_.corner + (point - scene_.box.low) * panel_.scale;
  }

  [[nodiscard]] Point place_of(std::size_t agent, std::size_t stop) const {
    const Track& track = scene_.tracks[agent];
    return track.line[track.marks[stop].vertex];
  }

  void draw_served_cells() {
    for (std::size_t agent = 0; agent < scene_.tracks.size(); ++agent) {
      for (const Mark& stop : scene_.tracks[agent].marks) {
        if (!stop.aim) continue;
        const Point corner = pixel(*stop.aim - Point{0.5, 0.5});
        svg_.add(
            R"(<path d="M{0:.1f} {1:.1f}h{2:.2f}v{2:.2f}h-{2:.2f}z" fill="{3}" opacity=".4"/>)",
            corner.x, corner.y, panel_.scale, colour_of(plan_, agent, stop.trip));
      }
    }
  }

  void draw_headings() {
    if (stops_ > kMostTipped) return;
    for (const auto& [at, angle] : scene_.headings) {
      svg_.add(
          R"svg(<path d="M0 0h17m-5-4l5 4l-5 4" transform="translate({:.1f} {:.1f})rotate({:.1f})" )svg"
          R"(fill="none" stroke="{}" stroke-width="1.5"/>)",
          pixel(at).x, pixel(at).y, angle * 180 / std::numbers::pi, kInk);
    }
  }

  void draw_skipped() {
    if (skipped_ > kMostDotted) return;
    for (const UnroutedTarget& target : scene_.unrouted) {
      if (target.kind != UnroutedTarget::Kind::skipped) continue;
      svg_.add_skipped(pixel(target.at), radius_, skipped_ <= kMostTipped ? target.label : "");
      if (skipped_ <= kMostNamed) space_.reserve(pixel(target.at), radius_);
    }
  }

  void draw_ties() {
    if (stops_ > kMostNamed) return;
    for (std::size_t agent = 0; agent < scene_.tracks.size(); ++agent) {
      const Track& track = scene_.tracks[agent];
      for (const Mark& stop : track.marks) {
        if (stop.pickup == kNone) continue;
        svg_.add_tie(pixel(place_of(agent, stop.pickup)), pixel(track.line[stop.vertex]),
                     colour_of(plan_, agent, stop.trip));
      }
    }
  }

  void draw_track(std::size_t agent) {
    const Track& track = scene_.tracks[agent];
    const std::vector<Stop>& stops = plan_.routes[agent].stops;
    std::size_t from = 0;
    for (std::size_t k = 0; k < stops.size(); ++k) {
      if (stops[k].kind != StopKind::depot) continue;
      const Mark& unloading = track.marks[k];
      draw_trip(from, unloading.vertex, agent, unloading.trip);
      from = unloading.vertex;
    }
    if (!track.line.empty()) draw_trip(from, track.line.size() - 1, agent, track.trips);
    for (const Wait& wait : track.waits) draw_wait(wait, agent);
  }

  /// From one vertex of the agent's track to another.
  void draw_trip(std::size_t first, std::size_t last, std::size_t agent, int trip) {
    const Track& track = scene_.tracks[agent];
    const std::span line(track.line);
    auto jump = std::ranges::upper_bound(track.jumps, first, {}, &Jump::vertex);
    for (; jump != track.jumps.end() && jump->vertex <= last; ++jump) {
      draw_walk(line.subspan(first, jump->vertex - first), agent, trip);
      first = jump->vertex;
      draw_jump(pixel(line[first - 1]), pixel(line[first]), colour_of(plan_, agent, trip));
    }
    draw_walk(line.subspan(first, last + 1 - first), agent, trip);
  }

  /// Bowed, so that it is not taken for a walk, and the way back lies apart.
  void draw_jump(Point from, Point to, std::string_view colour) {
    const Point leg = to - from;
    const Point ahead = leg * (1 / length_of(leg));
    const Point bow = right_of(ahead) * std::min(length_of(leg) / 5, kPanelMargin * 0.8);
    const Point middle = from + leg * 0.5 + bow;
    svg_.add(
        R"(<path class="jump" fill="none" stroke="{}" stroke-width="{:.1f}" stroke-dasharray="3 6")"
        R"( d="M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}"/>)",
        colour, 0.8 * stroke_, from.x, from.y, middle.x + bow.x, middle.y + bow.y, to.x, to.y);
    svg_.add(R"(<path fill="{}" d=")", colour);
    add_arrowhead(middle, ahead * arrow_size());
    svg_.add("\"/>\n");
  }

  void draw_wait(const Wait& wait, std::size_t agent) {
    if (++waits_ > kMostTipped) return;
    svg_.add_wait(pixel(wait.at), 2.2 * radius_,
                  fmt::format("Agent {} waits {} from tick {}", agent, counted(wait.ticks, "tick"),
                              wait.from));
  }

  [[nodiscard]] double arrow_size() const { return 2 + 1.6 * stroke_; }

  void add_arrowhead(Point at, Point ahead) {
    const Point wing = right_of(ahead) * 0.7;
    svg_.add_polyline(
        std::array{at + ahead, at - ahead + wing, at - ahead * 0.5, at - ahead - wing});
  }

  void draw_walk(std::span<const Point> points, std::size_t agent, int trip) {
    if (points.size() < 2) return;
    std::vector<Point> line;
    line.reserve(points.size());
    for (const Point point : points) line.push_back(pixel(point));
    if (lane_ > 0) line = in_right_lane(line, lane_);
    for (std::size_t k = 1; k < line.size() && stops_ <= kMostTipped; ++k) {
      space_.shun(line[k - 1], line[k]);
    }

    const std::string_view colour = colour_of(plan_, agent, trip);
    const bool dashed = plan_.routes.size() > 1 && trip % 2 == 1;
    // XML readers refuse very long attributes, so a long line goes in pieces.
    constexpr std::size_t kPiece = 20'000;
    for (std::size_t from = 0; from + 1 < line.size(); from += kPiece) {
      svg_.add(R"(<path class="route" fill="none" stroke="{}" stroke-width="{:.1f}"{} d=")", colour,
               stroke_, dashed ? R"( stroke-dasharray="7 5")" : "");
      svg_.add_polyline(std::span(line).subspan(from, std::min(kPiece + 1, line.size() - from)));
      svg_.add("\"/>\n");
    }
    draw_arrows(line, colour);
  }

  /// Arrowheads at even distances, each on a stretch that is long enough to show its heading.
  void draw_arrows(const std::vector<Point>& line, std::string_view colour) {
    const double size = arrow_size();
    const double spacing = (stops_ > kMostTipped ? 80 : 18) * size;
    double walked = spacing;
    svg_.add(R"(<path fill="{}" d=")", colour);
    for (std::size_t k = 1; k < line.size() && arrows_ < kMostDotted; ++k) {
      const Point leg = line[k] - line[k - 1];
      const double length = length_of(leg);
      walked += length;
      if (walked < spacing || length < (walked < 2 * spacing ? 2.5 : 0.5) * size) continue;
      const Point ahead = leg * (size / length);
      const int count = std::max(1, static_cast<int>(length / spacing));
      for (int arrow = 0; arrow < count; ++arrow, ++arrows_) {
        add_arrowhead(line[k - 1] + leg * ((arrow + 0.45) / count), ahead);
      }
      walked = length / count / 2;
    }
    svg_.add("\"/>\n");
  }

  void mark(StopKind kind, Point at, std::string_view colour, std::string_view tip) {
    const bool is_target = kind == StopKind::target || kind == StopKind::delivery;
    const double radius = is_target ? radius_ : std::max(kLeastFacility, 1.2 * radius_);
    svg_.add_stop(kind, pixel(at), radius, colour,
                  stops_ <= kMostTipped && !panel_.for_print ? tip : "");
    if (!is_target || stops_ <= kMostTipped)
      space_.reserve(pixel(at), radius * (is_target ? 1 : 1.8));
  }

  void draw_stops(StopKind kind) {
    if ((kind == StopKind::target || kind == StopKind::delivery) && stops_ > kMostDotted) return;
    for (std::size_t agent = 0; agent < scene_.tracks.size(); ++agent) {
      const Track& track = scene_.tracks[agent];
      for (std::size_t k = 0; k < track.marks.size(); ++k) {
        const Stop& stop = plan_.routes[agent].stops[k];
        if (stop.kind != kind) continue;
        const Point at = place_of(agent, k);
        const bool drawn =
            kind == StopKind::depot && std::ranges::count(scene_.facilities, at, &Facility::at) > 0;
        if (!drawn)
          mark(kind, at, colour_of(plan_, agent, track.marks[k].trip),
               stops_ <= kMostTipped ? words_.tip(agent, k) : "");
      }
    }
  }

  /// A route with no start begins at a target.
  void draw_free_starts() {
    for (std::size_t agent = 0; agent < scene_.tracks.size(); ++agent) {
      const std::vector<Stop>& stops = plan_.routes[agent].stops;
      if (stops.empty() || stops.front().kind != StopKind::target) continue;
      mark(StopKind::start, scene_.tracks[agent].line.front(), kInk, words_.tip(agent, 0));
    }
  }

  void draw_unrouted() {
    for (const UnroutedTarget& target : scene_.unrouted) {
      if (target.kind == UnroutedTarget::Kind::unserved) {
        const double radius = std::max(kLeastFacility, radius_);
        svg_.add_cross(pixel(target.at), radius, target.label);
        space_.reserve(pixel(target.at), radius);
      } else if (target.kind == UnroutedTarget::Kind::waiting &&
                 scene_.unrouted.size() <= kMostDotted) {
        mark(StopKind::target, target.at, kInk, "");
      }
    }
  }

  struct Label {
    Point corner;
    std::string text;
    std::string_view colour;
  };

  void try_label(Point at, std::string text, std::string_view colour) {
    const Point size{width_of(text) * font_, kLabelHeight * font_};
    for (const double gap : {radius_ + 1, 2.4 * radius_ + 1}) {
      if (const auto corner = space_.claim(pixel(at), gap, size)) {
        labels_.push_back({*corner, std::move(text), colour});
        return;
      }
    }
  }

  /// Each name once at each place, however many agents or trips come there.
  void label_facilities() {
    if (stops_ > kMostNamed) return;
    std::set<std::tuple<double, double, std::string_view>> done;
    const auto label = [&](Point at, std::string_view name) {
      if (name.empty() || !done.emplace(at.x, at.y, name).second) return;
      try_label(at, shortened(name, kLongestName), kInk);
    };
    for (const Facility& facility : scene_.facilities) label(facility.at, facility.name);
    for (std::size_t agent = 0; agent < scene_.tracks.size(); ++agent) {
      const std::vector<Stop>& stops = plan_.routes[agent].stops;
      for (std::size_t k = 0; k < stops.size(); ++k) {
        if (!names_a_target(stops[k])) label(place_of(agent, k), stops[k].name);
      }
    }
  }

  void choose_labels() {
    for (const UnroutedTarget& target : scene_.unrouted) {
      if (target.kind != UnroutedTarget::Kind::unserved || labels_.size() >= kMostNamed) continue;
      try_label(target.at, shortened(target.label, 2 * kLongestName), kAlarm);
    }
    label_facilities();
    std::size_t every = 1;
    while (stops_ > kMostTipped && stops_ / every > kSparseLabels) every *= 10;
    std::vector<std::tuple<int, std::size_t, std::size_t>> queue;
    for (std::size_t agent = 0; agent < plan_.routes.size(); ++agent) {
      const std::vector<Stop>& stops = plan_.routes[agent].stops;
      for (std::size_t k = 0; k < stops.size(); ++k) {
        if (!names_a_target(stops[k]) || k % every != 0 || words_.repeats(agent, k)) continue;
        queue.emplace_back(-roundness_of(k), k, agent);
      }
    }
    std::sort(queue.begin(), queue.end());
    for (const auto& [rank, k, agent] : queue) {
      try_label(place_of(agent, k), words_.label(agent, k), kInk);
    }
  }

  /// Each label is written twice, first as a halo: not every viewer knows `paint-order`.
  void draw_labels() {
    choose_labels();
    for (const bool halo : {true, false}) {
      svg_.add("<g font-size=\"{:.1f}\" {}>\n", font_,
               halo ? R"(stroke="#fff" stroke-width="3" opacity=".85" aria-hidden="true")"
                    : R"(class="labels")");
      for (const Label& label : labels_) {
        svg_.add_text(label.corner + Point{0, 0.85 * font_}, label.text,
                      label.colour == kInk ? "" : fmt::format(R"(fill="{}")", label.colour));
      }
      svg_.add("</g>\n");
    }
  }

  Svg& svg_;
  const Plan& plan_;
  const Scene& scene_;
  Panel panel_;
  std::size_t stops_;
  std::size_t skipped_;
  StopWords words_;
  LabelSpace space_;
  std::vector<Label> labels_;
  std::size_t arrows_ = 0;
  std::size_t waits_ = 0;
  double stroke_;
  double radius_;
  double font_;
  double lane_;
};

}  // namespace

std::size_t stops_in(const Plan& plan) {
  std::size_t stops = 0;
  for (const Route& route : plan.routes) stops += route.stops.size();
  return stops;
}

std::string_view colour_of(const Plan& plan, std::size_t agent, int trip) {
  return kPalette.at((plan.routes.size() > 1 ? agent : trip) % kPalette.size());
}

void draw_plan(Svg& svg, const Job& job, const Plan& plan, const Scene& scene, const Panel& panel) {
  PlanDrawer(svg, job, plan, scene, panel).draw();
}

}  // namespace gridtour::draw
