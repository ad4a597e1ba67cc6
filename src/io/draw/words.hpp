// The words and colours that the picture and the replay page share.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <array>
#include <string>
#include <string_view>

#include "io/text/stays.hpp"

namespace gridtour::draw {

/// For agents, or for the trips of a lone agent. Red is kept for targets that are not served.
inline constexpr std::array<std::string_view, 10> kPalette = {
    "#1565c0", "#e8710a", "#12855a", "#9c36b5", "#0a9bb0",
    "#8d5524", "#d6479a", "#7a8b00", "#4338a8", "#b38600"};

/// A number rounded as in the report.
std::string figure(double value);

/// The same for a cost, with the job's unit.
std::string cost_figure(const Job& job, double cost);

/// A target's name, or else its index.
std::string target_label(int target, const std::string& name);

/// The target, and why it is not served.
std::string unserved_label(const Unserved& unserved);

/// What rules there are to tell of a stop: its times, its window, its order. Each begins with ", ".
std::string rule_notes(const Job& job, const Stays& stays, const Plan& plan, const Stop& stop);

/// The plan's group, its cost and how good that is.
std::string headline(const Job& job, const Plan& plan);

/// What the plan serves and leaves out, and what its drawing cannot show.
std::string details(const Job& job, const Plan& plan);

/// The report's verdict on a job with no plan; else empty.
std::string why_no_plan(const Job& job, const Plan& plan);

}  // namespace gridtour::draw
