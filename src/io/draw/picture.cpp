// The page of a picture: a captioned panel for each plan, and one legend.
#include <gridtour/read.hpp>
#include <gridtour/write.hpp>

#include <algorithm>
#include <cmath>
#include <ostream>
#include <set>

#include "io/draw/backdrop.hpp"
#include "io/draw/floor.hpp"
#include "io/draw/legend.hpp"
#include "io/draw/panel.hpp"
#include "io/draw/words.hpp"

namespace gridtour {
namespace draw {
namespace {

constexpr std::size_t kMostPanels = 12;
constexpr double kCaptionHeight = 50;
constexpr double kLeastPanelWidth = 560;
constexpr double kLargestCell = 56;

/// Pixels to a unit: the more stops, the larger the picture, so that their numbers find room.
double scale_for(const Job& job, const Plan& plan, const Scene& scene, bool alone) {
  constexpr double kPixelsBetweenStops = 56;
  constexpr double kLongestSide = 2600;
  const double width = scene.box.width();
  const double height = scene.box.height();
  const double least = (alone ? 900 : kLeastPanelWidth) / std::max(width, height);
  const double roomy =
      kPixelsBetweenStops * std::sqrt(static_cast<double>(stops_in(plan)) / (width * height));
  const double scale = std::clamp(roomy, least, kLongestSide / std::max(width, height));
  return job.map ? std::min(scale, kLargestCell) : scale;
}

/// The symbols that the panels have used, for the legend.
struct Symbols {
  std::set<StopKind> stops;
  std::set<UnroutedTarget::Kind> unrouted;
  bool waits = false;

  void add(const Plan& plan, const Scene& scene) {
    for (const Route& route : plan.routes) {
      if (!route.stops.empty()) stops.insert(StopKind::start);
      for (const Stop& stop : route.stops) stops.insert(stop.kind);
    }
    for (const Track& track : scene.tracks) waits = waits || !track.waits.empty();
    for (const Facility& facility : scene.facilities) stops.insert(facility.kind);
    for (const UnroutedTarget& target : scene.unrouted) unrouted.insert(target.kind);
  }
};

void explain_routes(Legend& legend, const Job& job, std::span<const Plan> plans) {
  const auto planned = std::ranges::find_if(plans, [](const Plan& plan) { return !!plan.cost; });
  if (planned == plans.end()) return;
  const Plan& plan = *planned;
  if (plan.routes.size() > 1) {
    for (std::size_t agent = 0; agent < std::min(plan.routes.size(), kPalette.size()); ++agent) {
      std::string text = fmt::format("agent {}", agent);
      if (plans.size() == 1) text += ": " + cost_figure(job, plan.routes[agent].cost);
      legend.swatch(text, colour_of(plan, agent, 0), 3);
    }
    if (plan.routes.size() > kPalette.size()) legend.entry("colours then repeat", 0);
  }
  if (!plan.carries) return;
  if (!job.depots.empty()) {
    legend.entry(plan.routes.size() > 1 ? "every other trip is dashed" : "a colour for each trip",
                 0);
  }
  if (stops_in(plan) <= kMostNamed) legend.entry("[load on board]", 0);
}

void explain_symbols(Legend& legend, Svg& svg, const Symbols& used, const Backdrop& backdrop) {
  using Kind = UnroutedTarget::Kind;
  for (const StopKind kind : used.stops) {
    legend.symbol(kind == StopKind::target     ? "stop, in order"
                  : kind == StopKind::delivery ? "delivery (from its pickup)"
                                               : name_of(kind),
                  kind);
  }
  if (used.unrouted.contains(Kind::waiting)) legend.symbol("target", StopKind::target, kInk);
  if (used.unrouted.contains(Kind::skipped)) svg.add_skipped(legend.entry("skipped"), 4.5);
  if (used.unrouted.contains(Kind::unserved)) svg.add_cross(legend.entry("unserved"), 4.5);
  if (used.waits) svg.add_wait(legend.entry("a wait"), 6);
  legend.explain(backdrop);
}

/// What the panels of a page share.
struct PanelContext {
  std::string map_id;
  std::span<const CellLink> links;
  bool alone = true;
};

/// Draws a plan under its caption, and returns the size that they take.
Point draw_captioned(Svg& svg, Point corner, const Job& job, const Plan& plan, const Scene& scene,
                     const PanelContext& context) {
  const Panel panel{{corner.x + kPanelMargin, corner.y + kCaptionHeight + kPanelMargin},
                    scale_for(job, plan, scene, context.alone)};
  const double width = std::max(kLeastPanelWidth, std::ceil(scene.box.width() * panel.scale));
  svg.add_text({panel.corner.x, corner.y + 28},
               shortened(headline(job, plan), 1.2 * width / kHeadlineSize),
               fmt::format(R"(font-size="{}" font-weight="bold")", kHeadlineSize));
  svg.add_text({panel.corner.x, corner.y + 47}, details(job, plan));
  if (job.map) draw_map(svg, context.map_id, scene.box, panel);
  draw_links(svg, context.links, scene.box, panel);
  draw_plan(svg, job, plan, scene, panel);
  return {width + 2 * kPanelMargin,
          std::ceil(scene.box.height() * panel.scale) + kCaptionHeight + 2 * kPanelMargin};
}

void draw_page(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  const std::size_t shown = std::min({jobs.size(), plans.size(), kMostPanels});
  const std::size_t columns = shown <= 4 ? 2 : 3;
  const Backdrop backdrop = shown > 0 ? backdrop_of(jobs.front()) : Backdrop{};
  Svg svg;
  const PanelContext context{define_map(svg, backdrop), backdrop.links, shown == 1};
  Point page{kLeastPanelWidth, 0};
  Point corner;
  Symbols symbols;
  for (std::size_t k = 0; k < shown; ++k) {
    if (k % columns == 0) corner = {0, page.y};
    const Scene scene = lay_out(jobs[k], plans[k], backdrop.known);
    symbols.add(plans[k], scene);
    const Point size = draw_captioned(svg, corner, jobs[k], plans[k], scene, context);
    corner.x += size.x;
    page = {std::max(page.x, corner.x), std::max(page.y, corner.y + size.y)};
  }
  Legend legend(svg, page.y, page.x);
  if (shown < plans.size()) {
    legend.entry(
        fmt::format("The first {} of {} groups; a replay page has all.", shown, plans.size()), 0);
  }
  explain_symbols(legend, svg, symbols, backdrop);
  if (shown > 0) explain_routes(legend, jobs.front(), plans.first(shown));
  page.y = std::ceil(legend.bottom() + kPanelMargin / 2);
  write_svg(out, svg, page);
}

}  // namespace
}  // namespace draw

void write_picture(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  draw::draw_page(out, jobs, plans);
}

}  // namespace gridtour
