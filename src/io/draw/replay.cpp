// The replay page: the files under page/, with the plans as JSON in place of {{data}}.
#include <gridtour/write.hpp>

#include <algorithm>
#include <ostream>

#include "io/draw/map_data.hpp"
#include "io/draw/plan_data.hpp"
#include "io/draw/words.hpp"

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
#include "replay.js.inc"
    0};

/// The `PageData` of page/data.js. All groups share the first one's map.
void write_page_data(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  const std::size_t count = std::min(jobs.size(), plans.size());
  const Job no_job;
  PageJson json(out);
  json.add(R"({{"palette":)");
  json.list_of(kPalette, [&](std::string_view colour) { json.text(colour); });
  const Box known = write_map_data(json.key("map"), count > 0 ? jobs.front() : no_job);
  json.key("plans").list(count,
                         [&](std::size_t k) { write_plan_data(json, jobs[k], plans[k], known); });
  json.add("}}");
  json.flush();
}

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
  draw::write_page_data(copy_up_to("{{data}}"), jobs, plans);
  copy_up_to("{{script}}") << draw::kPageScript << rest;
}

}  // namespace gridtour
