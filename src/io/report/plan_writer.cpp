// A plan as one line of JSON.
#include <gridtour/write.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

#include "io/text/output.hpp"
#include "job/stops.hpp"

namespace gridtour::io {
namespace {

class PlanWriter {
 public:
  PlanWriter(std::ostream& stream, const Plan& plan) : out_(stream), plan_(plan) {}

  void write() {
    out_.text(R"({"version":1)");
    if (plan_.group) text(R"(,"group":)", *plan_.group);
    text(R"(,"status":)", name_of(plan_.status));
    number(R"(,"cost":)", plan_.cost);
    number(R"(,"lower_bound":)", plan_.lower_bound);
    if (plan_.baselines) {
      number(R"(,"baselines":{"given":)", plan_.baselines->given);
      number(R"(,"nearest":)", plan_.baselines->nearest);
      if (plan_.baselines->single) number(R"(,"single":)", plan_.baselines->single);
      if (plan_.baselines->first_come) number(R"(,"first_come":)", plan_.baselines->first_come);
      out_.text("}");
    }
    if (plan_.smooth) out_.text(R"(,"smooth":true)");
    list(R"(,"routes":[)", plan_.routes);
    list(R"(,"unserved":[)", plan_.unserved);
    out_.text("}").flush();
  }

 private:
  void number(std::string_view before, std::optional<double> value) {
    out_.text(before);
    if (value && std::isfinite(*value)) {
      out_.number(*value);
    } else {
      out_.text("null");
    }
  }

  /// With no clock, the only time is that of walking.
  void seconds(double on_clock, double cost) {
    if (plan_.timed) {
      number(R"(,"seconds":)", on_clock);
    } else if (plan_.speed) {
      number(R"(,"seconds":)", cost / *plan_.speed);
    }
  }

  void text(std::string_view before, std::string_view value) {
    const auto needs_no_escape = [](char letter) {
      return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    out_.text(before);
    if (std::ranges::all_of(value, needs_no_escape)) {
      out_.text("\"").text(value).text("\"");
    } else {
      using Library = nlohmann::json;
      out_.text(Library(value).dump(-1, ' ', false, Library::error_handler_t::replace));
    }
  }

  template <class Item>
  void list(std::string_view before, const std::vector<Item>& items) {
    out_.text(before);
    for (const Item& each : items) {
      if (&each != items.data()) out_.text(",");
      item(each);
    }
    out_.text("]");
  }

  void item(Point cell) { out_.pair(cell.x, cell.y); }

  void item(const Stop& stop) {
    text(R"({"kind":)", name_of(stop.kind));
    if (names_a_target(stop)) out_.text(R"(,"target":)").whole(stop.target);
    if (!stop.name.empty()) text(R"(,"name":)", stop.name);
    if (stop.node >= 0) out_.text(R"(,"node":)").whole(stop.node);
    if (stop.at) {
      out_.text(R"(,"at":[)").number(stop.at->x).text(",").number(stop.at->y);
      for (const double coordinate : stop.at->more) number(",", coordinate);
      out_.text("]");
    }
    number(R"(,"cost_so_far":)", stop.cost_so_far);
    seconds(stop.seconds, stop.cost_so_far);
    if (plan_.carries) number(R"(,"load":)", stop.load);
    if (stop.step >= 0) out_.text(R"(,"step":)").whole(stop.step);
    if (plan_.timed) number(R"(,"leaves":)", stop.leaves);
    if (stop.trip > 0) out_.text(R"(,"trip":)").whole(stop.trip);
    if (const std::string* order = order_at(plan_, stop)) text(R"(,"order":)", *order);
    if (stop.tote > 0) out_.text(R"(,"tote":)").whole(stop.tote);
    if (!stop.bin->empty()) text(R"(,"bin":)", *stop.bin);
    if (const auto yaw = own_yaw_at(plan_, stop)) number(R"(,"yaw":)", yaw);
    out_.text("}");
  }

  void item(const Route& route) {
    number(R"({"cost":)", route.cost);
    seconds(route.seconds, route.cost);
    if (route.length) number(R"(,"length":)", route.length);
    list(R"(,"stops":[)", route.stops);
    if (!route.path.empty()) list(R"(,"path":[)", route.path);
    out_.text("}");
  }

  void item(const Unserved& entry) {
    out_.text(R"({"target":)").whole(entry.target);
    if (!entry.name.empty()) text(R"(,"name":)", entry.name);
    text(R"(,"reason":)", name_of(entry.reason));
    out_.text("}");
  }

  Output out_;
  const Plan& plan_;
};

}  // namespace
}  // namespace gridtour::io

namespace gridtour {

std::string to_json(const Plan& plan) {
  std::ostringstream out;
  io::PlanWriter(out, plan).write();
  return std::move(out).str();
}

void write_json(std::ostream& out, const Plan& plan) {
  io::PlanWriter(out, plan).write();
  out << '\n';
}

}  // namespace gridtour
