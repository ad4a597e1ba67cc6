#include "motion/smoother.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "job/line.hpp"

namespace gridtour {
namespace {

/// Equal costs may be summed in different orders.
bool is_no_dearer(double cost, double other) { return cost <= other * (1 + 1e-10); }

int cells_apart(Cell a, Cell b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

/// So many cells along the line from one cell to another.
Cell cell_towards(Cell from, Cell to, int cells) {
  const double share = static_cast<double>(cells) / cells_apart(from, to);
  return {from.x + static_cast<int>(std::lround(share * (to.x - from.x))),
          from.y + static_cast<int>(std::lround(share * (to.y - from.y)))};
}

}  // namespace

double straight_length(Cell from, Cell to) {
  const double across = to.x - from.x;
  const double down = to.y - from.y;
  return std::sqrt(across * across + down * down);
}

double Smoother::span_of(Cell from, Cell to) const {
  return is_king_ ? cells_apart(from, to) : straight_length(from, to);
}

double Smoother::cost_of(Cell from, Cell to) const {
  const std::optional<double> mean = mean_cost_along(map_, from, to, cut_corners_);
  return mean ? *mean * span_of(from, to) : std::numeric_limits<double>::infinity();
}

/// Each line reaches for twice as many steps until it fails, and then for half as many more.
std::vector<Smoother::Corner> Smoother::pulled(std::span<const Cell> walk) const {
  std::vector<double> walked(walk.size());
  for (std::size_t k = 1; k < walk.size(); ++k) {
    const double mean = (map_.cost(walk[k - 1]) + map_.cost(walk[k])) / 2;
    walked[k] = walked[k - 1] + mean * span_of(walk[k - 1], walk[k]);
  }
  std::vector<Corner> corners{{walk.front()}};
  const std::size_t last = walk.size() - 1;
  for (std::size_t from = 0; from < last;) {
    std::size_t reached = from + 1;
    double cost = walked[reached] - walked[from];
    const auto reaches = [&](std::size_t to) {
      const double line = cost_of(walk[from], walk[to]);
      if (!is_no_dearer(line, walked[to] - walked[from])) return false;
      reached = to;
      cost = line;
      return true;
    };
    std::size_t stride = 2;
    while (reached < last && reaches(std::min(last, reached + stride))) stride *= 2;
    while ((stride /= 2) > 0) {
      if (reached + stride <= last) reaches(reached + stride);
    }
    corners.push_back({walk[reached], cost});
    from = reached;
  }
  return corners;
}

bool Smoother::try_move(Cell before, Corner& corner, Corner& after, Cell to) const {
  constexpr double kLeastGain = 0.01;  // In cells.
  if (!map_.is_floor(to) || to == before || to == after.at) return false;
  const double gain = straight_length(before, corner.at) + straight_length(corner.at, after.at) -
                      straight_length(before, to) - straight_length(to, after.at);
  if (gain < kLeastGain) return false;
  // The wall that a corner goes round is near it, so a line from there fails soonest.
  const bool looks_back = map_.data().arrows.empty();
  const double first = looks_back ? cost_of(to, before) : cost_of(before, to);
  if (std::isinf(first)) return false;
  const double second = cost_of(to, after.at);
  if (!is_no_dearer(first + second, corner.cost + after.cost)) return false;
  corner = {to, first};
  after.cost = second;
  return true;
}

/// Along either of its lines, in ever shorter strides, and then to the cells around.
bool Smoother::slide(Cell before, Corner& corner, Corner& after) const {
  constexpr std::array<Cell, 8> kAround{
      {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  const Cell began = corner.at;
  for (const Cell end : {before, after.at}) {
    for (int stride = cells_apart(corner.at, end) / 2; stride > 1; stride /= 2) {
      if (stride < cells_apart(corner.at, end))
        try_move(before, corner, after, cell_towards(corner.at, end, stride));
    }
  }
  for (const Cell step : kAround) {
    try_move(before, corner, after, {corner.at.x + step.x, corner.at.y + step.y});
  }
  return corner.at != began;
}

/// One pass, which drops or slides each corner whose lines have changed. Says whether any did.
bool Smoother::tighten(std::vector<Corner>& corners) const {
  bool changed = false;
  std::size_t kept = 0;
  for (std::size_t k = 1; k + 1 < corners.size(); ++k) {
    Corner& before = corners[kept];
    Corner corner = corners[k];
    Corner& after = corners[k + 1];
    bool drops = false;
    if (!corner.is_settled) {
      const double direct = cost_of(before.at, after.at);
      drops = before.at != after.at && is_no_dearer(direct, corner.cost + after.cost);
      if (drops) after.cost = direct;
      corner.is_settled = !drops && !slide(before.at, corner, after);
    }
    if (!corner.is_settled) {
      changed = true;
      before.is_settled = after.is_settled = false;
    }
    if (!drops) corners[++kept] = corner;
  }
  corners[++kept] = corners.back();
  corners.resize(kept + 1);
  return changed;
}

std::vector<Cell> Smoother::corners_of(std::span<const Cell> walk) const {
  constexpr int kMostPasses = 6;
  if (walk.size() < 2) return {};
  std::vector<Corner> corners = pulled(walk);
  for (int pass = 0; pass < kMostPasses; ++pass) {
    if (!tighten(corners)) break;
  }
  std::vector<Cell> cells(corners.size() - 1);
  std::ranges::transform(std::span(corners).subspan(1), cells.begin(), &Corner::at);
  return cells;
}

}  // namespace gridtour
