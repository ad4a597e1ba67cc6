#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <string_view>

#include "io/draw/scene.hpp"
#include "io/draw/svg.hpp"

namespace gridtour::draw {

/// The room around a panel that its markers and labels may reach into, in pixels.
inline constexpr double kPanelMargin = 16;

/// Up to so many stops, labels also give names and loads.
inline constexpr std::size_t kMostNamed = 120;

/// Where a scene goes in the picture.
struct Panel {
  Point corner;            ///< The pixel of the top left of the scene's box.
  double scale = 1;        ///< Pixels to a unit.
  bool for_print = false;  ///< Labels are only numbers, and there is no hovering.
};

std::size_t stops_in(const Plan& plan);

/// Agents differ by colour; so do the trips of a lone agent.
std::string_view colour_of(const Plan& plan, std::size_t agent, int trip);

/// Draws the routes, stops and labels of a plan over its map.
void draw_plan(Svg& svg, const Job& job, const Plan& plan, const Scene& scene, const Panel& panel);

}  // namespace gridtour::draw
