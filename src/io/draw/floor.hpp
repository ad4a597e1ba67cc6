// The map under a drawing: defined once, and shown in any number of panels.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/draw/backdrop.hpp"
#include "io/draw/panel.hpp"
#include "io/draw/svg.hpp"

namespace gridtour::draw {

/// Returns its id. Several pictures may share a web page, so the id comes from the content.
std::string define_map(Svg& svg, const Backdrop& backdrop);

/// The map in its frame, with lines between the cells if they are large.
void draw_map(Svg& svg, std::string_view id, const Box& box, const Panel& panel);

/// A diamond on a link's end; it is hollow where the link cannot be entered.
void draw_landing(Svg& svg, Point at, double radius, bool is_entrance);
void draw_links(Svg& svg, std::span<const CellLink> links, const Box& box, const Panel& panel);

}  // namespace gridtour::draw
