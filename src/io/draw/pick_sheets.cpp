// Pick sheets: a page for each trip, after one for what was left out.
#include <fmt/format.h>
#include <gridtour/read.hpp>
#include <gridtour/write.hpp>

#include <algorithm>
#include <ostream>

#include "io/draw/trip_map.hpp"
#include "io/draw/words.hpp"
#include "io/report/figures.hpp"
#include "io/report/omissions.hpp"
#include "io/report/own_columns.hpp"
#include "io/report/trips.hpp"
#include "io/text/output.hpp"
#include "io/text/wording.hpp"
#include "job/bins.hpp"
#include "job/precedence.hpp"
#include "job/stops.hpp"

namespace gridtour {
namespace draw {
namespace {

constexpr char kSheetStyle[] = {
#include "pick_sheets.css.inc"
    0};

/// Where to pick: the bin, or else the position.
std::string place_text(const Job& job, const Stop& stop) {
  if (target_at(job, stop) != nullptr) {
    const std::string_view location =
        stop.bin->empty() ? location_at(job, stop) : chosen_location(job, stop);
    if (!location.empty()) return std::string(location);
  } else if (!stop.name.empty()) {
    return stop.name;
  }
  if (stop.node >= 0) return fmt::format("node {}", job.first_node + stop.node);
  if (!stop.at) return stop.name;
  std::string text = io::exact_amount(stop.at->x) + "," + io::exact_amount(stop.at->y);
  for (const double further : stop.at->more) text += "," + io::exact_amount(further);
  return text;
}

class SheetWriter {
 public:
  SheetWriter(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans)
      : out_(out), jobs_(jobs), plans_(plans), left_out_(io::omissions_phrase(jobs, plans)) {
    for (std::size_t group = 0; group < plans.size(); ++group) {
      trips_.push_back(io::trip_records(jobs[group], plans[group]));
      std::erase_if(trips_.back(), [&](const io::TripRecord& trip) {
        return std::ranges::none_of(stops_of(plans[group], trip), names_a_target);
      });
      sheets_ += trips_.back().size();
      for (const Target& target : jobs[group].targets) {
        names_ = names_ || (!target.name.empty() && target.name != target.location);
        loads_ = loads_ || target.load != 1;
      }
    }
    if (!jobs.empty()) columns_ = io::columns_besides_order(jobs.front());
  }

  void write() {
    out_ << "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width\">\n"
            "<title>Pick sheets</title>\n<style>\n"
         << kSheetStyle << "</style>\n<body>\n";
    out_ << fmt::format("<p class=\"{}\">{} to print. {} left out.</p>\n",
                        sheets_ > 0 ? "on-screen" : "", counted(sheets_, "pick sheet"),
                        left_out_.empty() ? "Nothing" : left_out_);
    if (!plans_.empty()) write_sections();
    out_ << "</body>\n</html>\n";
  }

 private:
  static std::span<const Stop> stops_of(const Plan& plan, const io::TripRecord& trip) {
    return std::span(plan.routes[trip.agent].stops).subspan(trip.first, trip.last + 1 - trip.first);
  }

  void write_sections() {
    TripMaps maps(jobs_.front());
    out_ << maps.floor();
    if (!left_out_.empty()) write_omissions();
    std::size_t turn = 0;
    for (std::size_t group = 0; group < plans_.size(); ++group) {
      const Job& job = jobs_[group];
      const Plan& plan = plans_[group];
      const Scene scene = maps.scene_of(job, plan);
      for (const io::TripRecord& trip : trips_[group]) {
        const std::string title = escaped(title_of(job, plan, trip));
        out_ << fmt::format(
            "<section class=\"sheet\">\n<header><h2>{}</h2><span class=\"turn\">Sheet {} of "
            "{}</span></header>\n<p>{}</p>\n",
            title, ++turn, sheets_, escaped(facts_of(job, plan, trip)));
        write_totes(job, trip);
        out_ << maps.draw(job, plan, scene, trip);
        write_picks(job, plan, trip, title);
        out_ << "</section>\n";
      }
    }
  }

  void heading(std::string_view text) { out_ << "<th>" << escaped(text) << "</th>"; }

  /// Short text, such as a code, is not broken to make room for long text.
  void cell(std::string_view text, bool is_key = false) {
    constexpr double kShort = 10;
    const bool is_short = !text.empty() && width_of(text) <= kShort;
    out_ << (is_key     ? is_short ? "<td class=\"key short\">" : "<td class=\"key\">"
             : is_short ? "<td class=\"short\">"
                        : "<td>")
         << escaped(text) << "</td>";
  }

  void own_headings() {
    for (const std::size_t k : columns_) heading(jobs_.front().columns[k].header);
  }

  void own_cells(const Job& job, int target) {
    for (const std::size_t k : columns_) {
      cell(k < job.columns.size() ? io::cell_of(job.columns[k], target) : "");
    }
  }

  void write_omissions() {
    const bool groups = plans_.front().group.has_value();
    const bool orders = std::ranges::any_of(jobs_, has_orders);
    out_ << "<section class=\"left-out\">\n<h2>Left out: " << left_out_
         << "</h2>\n<p>These are on no pick sheet.</p>\n<table>\n<thead><tr>";
    if (groups) heading("Group");
    if (orders) heading("Order");
    heading("Target");
    own_headings();
    heading("Reason");
    out_ << "</tr></thead>\n";
    std::string_view last_hint;
    for (std::size_t group = 0; group < plans_.size(); ++group) {
      for (const io::Omission& omission : io::omissions_of(jobs_[group], plans_[group])) {
        out_ << "<tr>";
        if (groups) cell(plans_[group].group.value_or(""));
        if (orders) cell(omission.order());
        cell(target_label(omission.target, std::string(omission.name)), true);
        own_cells(jobs_[group], omission.target);
        const std::string_view hint = omission.hint == last_hint ? "as above" : omission.hint;
        last_hint = omission.hint;
        cell(last_hint.empty() ? std::string(omission.reason)
                               : fmt::format("{}; {}", omission.reason, plain_message(hint)));
        out_ << "</tr>\n";
      }
    }
    out_ << "</table>\n</section>\n";
  }

  static std::string title_of(const Job& job, const Plan& plan, const io::TripRecord& trip) {
    std::string title = plan.group.value_or("");
    const auto add = [&](const std::string& part) { title += (title.empty() ? "" : ", ") + part; };
    if (plan.routes.size() > 1) add(fmt::format("Agent {}", trip.agent));
    if (!job.depots.empty()) add(fmt::format("Trip {}", trip.number));
    return title.empty() ? "Route" : title;
  }

  static std::string facts_of(const Job& job, const Plan& plan, const io::TripRecord& trip) {
    std::string text = counted(trip.targets, "pick");
    if (!trip.totes.empty()) text += " in " + counted(trip.totes.size(), "order");
    if (plan.carries) text += ", load " + io::exact_amount(trip.heaviest);
    text += ", distance " + io::length_text(job, trip.cost);
    if (trip.time && plan.timed && plan.clock_times) {
      text += ", " + time_text(trip.time->from, true) + " to " + time_text(trip.time->to, true);
    } else if (trip.time) {
      text += ", " + io::duration(trip.time->to - trip.time->from);
    }
    const Stop& last = plan.routes[trip.agent].stops[trip.last];
    return text + (names_a_target(last) ? "." : ". Finish at " + place_text(job, last) + ".");
  }

  void write_totes(const Job& job, const io::TripRecord& trip) {
    if (trip.totes.empty()) return;
    out_ << "<ul class=\"totes\">";
    int number = 0;
    for (const io::Tote& tote : trip.totes) {
      out_ << fmt::format("<li><b>Tote {}</b> {} ({}{})</li>", ++number, escaped(tote.order),
                          counted(tote.targets, "pick"),
                          tote.due < kNever ? ", due " + time_text(tote.due, job.clock_times) : "");
    }
    out_ << "</ul>\n";
  }

  /// The header is repeated where a long trip runs on, so it names the trip.
  void write_picks(const Job& job, const Plan& plan, const io::TripRecord& trip,
                   std::string_view title) {
    const std::span<const Stop> stops = stops_of(plan, trip);
    const bool totes = !trip.totes.empty();
    const bool delivers = std::ranges::count(stops, StopKind::delivery, &Stop::kind) > 0;
    const std::size_t width =
        3 + columns_.size() +
        std::ranges::count(std::array{delivers, totes, totes, names_, loads_}, true);
    out_ << fmt::format("<table>\n<thead><tr><th class=\"trip\" colspan=\"{}\">{}</th></tr>\n<tr>",
                        width, title);
    heading("Stop");
    heading("Bin");
    if (delivers) heading("Action");
    if (totes) heading("Tote");
    if (totes) heading("Order");
    if (names_) heading("Name");
    own_headings();
    if (loads_) heading("Load");
    out_ << "<th class=\"tick\">Done</th></tr></thead>\n";
    for (std::size_t k = 0; k < stops.size(); ++k) {
      const Stop& stop = stops[k];
      if (!names_a_target(stop)) continue;
      const Target* target = target_at(job, stop);
      const std::string* order = order_at(plan, stop);
      out_ << "<tr>";
      cell(std::to_string(k));
      cell(place_text(job, stop), true);
      if (delivers) cell(stop.kind == StopKind::delivery ? "set down" : "pick");
      if (totes) cell(stop.tote > 0 ? std::to_string(stop.tote) : "", true);
      if (totes) cell(order == nullptr ? "" : *order);
      if (names_) cell(target == nullptr ? "" : target->name);
      own_cells(job, stop.target);
      if (loads_) cell(target == nullptr ? "" : io::exact_amount(target->load));
      out_ << "<td class=\"tick\"><input type=\"checkbox\" aria-label=\"Done\"></td></tr>\n";
    }
    out_ << "</table>\n";
  }

  std::ostream& out_;
  std::span<const Job> jobs_;
  std::span<const Plan> plans_;
  std::string left_out_;
  std::vector<std::vector<io::TripRecord>> trips_;  ///< By group; only those that serve anything.
  std::size_t sheets_ = 0;
  std::vector<std::size_t> columns_;
  bool names_ = false;
  bool loads_ = false;
};

}  // namespace
}  // namespace draw

void write_pick_sheets(std::ostream& out, std::span<const Job> jobs, std::span<const Plan> plans) {
  io::require_job_for_each(jobs.size(), plans.size());
  draw::SheetWriter(out, jobs, plans).write();
}

}  // namespace gridtour
