// The replay page: the files under page/, with the plans as JSON in place of {{data}}.
#include <fmt/format.h>
#include <gridtour/read.hpp>
#include <gridtour/write.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <ostream>

#include "io/draw/backdrop.hpp"
#include "io/draw/tick_data.hpp"
#include "io/draw/words.hpp"
#include "io/text/wording.hpp"
#include "job/stops.hpp"

namespace gridtour {
namespace draw {
namespace {

constexpr char kPageHtml[] = {
#include "replay.html.inc"
    0};
constexpr char kPageStyle[] = {
#include "replay.css.inc"
    0};
constexpr char kPageScript[] = {
#include "timetable.js.inc"
// It extends the timetable.
#include "ticks.js.inc"
#include "view.js.inc"
// The order matters: each script uses those above it.
#include "marks.js.inc"
#include "passages.js.inc"
#include "replay.js.inc"
    0};

/// Writes the JSON that page/view.js describes, in pieces.
class PageData {
 public:
  explicit PageData(std::ostream& out) : out_(out) {}

  void write(std::span<const Job> jobs, std::span<const Plan> plans) {
    const std::size_t count = std::min(jobs.size(), plans.size());
    const Backdrop backdrop = count > 0 ? backdrop_of(jobs.front()) : Backdrop{};
    add(R"({{"palette":)");
    list(kPalette.size(), [&](std::size_t k) { text(kPalette.at(k)); });
    add(R"(,"map":)");
    if (count > 0 && jobs.front().map) {
      map(*jobs.front().map, backdrop);
    } else {
      add("null");
    }
    add(R"(,"plans":)");
    list(count, [&](std::size_t k) { plan(jobs[k], plans[k], backdrop.known); });
    add("}}");
    flush();
  }

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> pattern, Values&&... values) {
    constexpr std::size_t kPiece = 1 << 16;
    fmt::format_to(std::back_inserter(buffer_), pattern, std::forward<Values>(values)...);
    if (buffer_.size() > kPiece) flush();
  }

  void flush() {
    out_ << buffer_;
    buffer_.clear();
  }

  template <class Item>
  void list(std::size_t count, const Item& item) {
    buffer_ += '[';
    for (std::size_t k = 0; k < count; ++k) {
      if (k > 0) buffer_ += ',';
      item(k);
    }
    buffer_ += ']';
  }

  /// With no '<' in it, no text can end the script element that holds it.
  void text(std::string_view value) {
    buffer_ += '"';
    for (const char byte : value) {
      if (byte == '"' || byte == '\\' || byte == '<' || static_cast<unsigned char>(byte) < ' ') {
        add("\\u{:04x}", static_cast<int>(byte));
      } else {
        buffer_ += byte;
      }
    }
    buffer_ += '"';
  }

  void coordinates(Point point) {
    constexpr double kSteps = 1e4;
    add("{},{}", std::round(point.x * kSteps) / kSteps, std::round(point.y * kSteps) / kSteps);
  }

  void map(const Map& map, const Backdrop& backdrop) {
    add(R"({{"width":{},"height":{},"layers":)", map.width(), map.height());
    list(backdrop.layers.size(), [&](std::size_t k) {
      const Layer& layer = backdrop.layers[k];
      add(R"({{"colour":"{}")", layer.colour);
      end_layer(layer.outlines);
    });
    add(R"(,"chevron":"{}","arrowColour":"{}","linkColour":"{}","arrows":)", kChevron, kArrowColour,
        kLinkColour);
    list(backdrop.arrows.size(), [&](std::size_t k) {
      add(R"({{"degrees":{})", backdrop.arrows[k].degrees);
      end_layer(backdrop.arrows[k].outlines);
    });
    add(R"(,"links":)");
    list(backdrop.links.size(), [&](std::size_t k) {
      const CellLink& link = backdrop.links[k];
      add("[{},{},{},{},{}]", link.from.x, link.from.y, link.to.x, link.to.y, link.both);
    });
    add("}}");
  }

  void end_layer(const std::vector<std::string>& outlines) {
    add(R"(,"outlines":)");
    list(outlines.size(), [&](std::size_t piece) { add("\"{}\"", outlines[piece]); });
    add("}}");
  }

  void plan(const Job& job, const Plan& plan, const Box& known) {
    const Scene scene = lay_out(job, plan, known);
    add(R"({{"box":[{},{},{},{}],"carries":{},"speed":{},"headline":)", scene.box.low.x,
        scene.box.low.y, scene.box.width(), scene.box.height(), plan.carries,
        plan.speed.value_or(0));
    text(headline(job, plan));
    add(R"(,"timed":{},"clockTimes":{},"unit":"{}","details":)", plan.timed, plan.clock_times,
        unit_of(job));
    text(details(job, plan));
    add(R"(,"facilities":)");
    list(scene.facilities.size(), [&](std::size_t k) {
      add("[");
      coordinates(scene.facilities[k].at);
      add(R"(,"{}"])", name_of(scene.facilities[k].kind));
    });
    add(R"(,"unrouted":)");
    list(scene.unrouted.size(), [&](std::size_t k) {
      add("[");
      coordinates(scene.unrouted[k].at);
      constexpr std::array kKinds{"waiting", "unserved", "skipped"};
      add(R"(,"{}"])", kKinds.at(static_cast<std::size_t>(scene.unrouted[k].kind)));
    });
    if (!scene.headings.empty()) {
      add(R"(,"headings":)");
      list(scene.headings.size(), [&](std::size_t k) {
        add("[");
        coordinates(scene.headings[k].at);
        add(",{:.3f}]", scene.headings[k].angle);
      });
    }
    left_out(plan, false);
    left_out(plan, true);
    const Stays stays(job);
    add("{}", plan_tick_data(stays));
    add(R"(,"routes":)");
    list(plan.routes.size(), [&](std::size_t k) { route(job, stays, plan, k, scene.tracks[k]); });
    add("}}");
  }

  void left_out(const Plan& plan, bool skipped) {
    std::vector<const Unserved*> entries;
    for (const Unserved& entry : plan.unserved) {
      if ((entry.reason == Reason::skipped) == skipped) entries.push_back(&entry);
    }
    add(R"(,"{}":)", skipped ? "skipped" : "unserved");
    list(entries.size(), [&](std::size_t k) {
      text(skipped ? target_label(entries[k]->target, entries[k]->name)
                   : unserved_label(*entries[k]));
    });
  }

  void timetable(const Stays& stays, std::size_t agent, const Route& route) {
    const Span at_work = stays.at_work(agent, route);
    add(R"(,"timetable":{{"begins":{},"ends":{},"stays":)", at_work.from, at_work.to);
    list(route.stops.size(), [&](std::size_t k) {
      const Stop& stop = route.stops[k];
      const Span wait = stays.wait(stop);
      add("[{},{},{},{}]", stop.seconds, wait.from, wait.to, stop.leaves);
    });
    add("}}");
  }

  void route(const Job& job, const Stays& stays, const Plan& plan, std::size_t agent,
             const Track& track) {
    const Route& route = plan.routes[agent];
    add(R"({{"cost":{},"line":)", route.cost);
    list(track.line.size(), [&](std::size_t k) { coordinates(track.line[k]); });
    add(R"(,"jumps":)");
    list(track.jumps.size(),
         [&](std::size_t k) { add("[{},{}]", track.jumps[k].vertex, track.jumps[k].cost); });
    add(R"(,"stops":)");
    list(route.stops.size(), [&](std::size_t k) {
      const Stop& stop = route.stops[k];
      add(R"(["{}",{},{},{},)", name_of(stop.kind), track.marks[k].vertex, stop.cost_so_far,
          stop.load);
      text(names_a_target(stop) ? target_label(stop.target, stop.name) : stop.name);
      const std::string notes = rule_notes(job, stays, plan, stop);
      if (!notes.empty() || track.marks[k].pickup != kNone) {
        add(",");
        text(notes);
      }
      if (track.marks[k].pickup != kNone) add(",{}", track.marks[k].pickup);
      add("]");
    });
    if (plan.timed) timetable(stays, agent, route);
    add("{}", route_tick_data(stays, agent, route));
    add("}}");
  }

  std::ostream& out_;
  std::string buffer_;
};

}  // namespace
}  // namespace draw

void write_replay(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  std::string_view rest = draw::kPageHtml;
  const auto copy_up_to = [&](std::string_view marker) -> std::ostream& {
    const std::size_t place = rest.find(marker);
    out << rest.substr(0, place);
    rest.remove_prefix(place + marker.size());
    return out;
  };
  copy_up_to("{{style}}") << draw::kPageStyle;
  draw::PageData(copy_up_to("{{data}}")).write(jobs, plans);
  copy_up_to("{{script}}") << draw::kPageScript << rest;
}

}  // namespace gridtour
