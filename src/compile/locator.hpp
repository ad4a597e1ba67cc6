// Finds where a job's names and positions are: floor cells on a map, and otherwise points.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/plan.hpp>

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "job/bins.hpp"
#include "job/position_form.hpp"
#include "travel/grid/grid.hpp"

namespace gridtour {

/// Where a target is, or its delivery.
struct Whereabouts {
  CallPlaces places;
  PlaceLabel label;
};

/// Each look-up adds "sites": numbered places, which may repeat each other.
class Locator {
 public:
  /// `map` is the walkable one, if the job has any.
  Locator(const Job& job, const Map* map, std::vector<std::string>& warnings);

  /// The site of a start, end or depot. Throws InputError if nobody can stand there.
  int stand(const Place& place, std::string_view what);
  /// Adds the sites that serve a target, or says why it has none.
  std::optional<Reason> serve(const Whereabouts& wanted);
  /// Advice for people on a target that has no site. May be empty.
  std::string hint(const Whereabouts& wanted, Reason reason);

  /// The bin that a site serves; null if there is none, or the job's stops name no bins.
  [[nodiscard]] const std::string* bin(int site) const {
    return site < std::ssize(bins_) ? bins_[site] : nullptr;
  }

  [[nodiscard]] bool has_snapped() const { return !snaps_.empty(); }
  /// Moves a site that was snapped outside these regions to the nearest floor inside them, if any
  /// is near enough. Other sites, and kNone, stay.
  void snap_into(int site, const std::set<int>& regions);
  void warn_of_snaps();

  [[nodiscard]] Cell cell(int site) const {
    return {static_cast<int>(coordinates(site)[0]), static_cast<int>(coordinates(site)[1])};
  }
  /// Null with no map.
  [[nodiscard]] const Grid* grid() const { return grid_.get(); }
  [[nodiscard]] bool is_one_way() const { return grid_ && !grid_->properties().symmetric; }
  /// Whether there is a way from one site to another.
  [[nodiscard]] bool leads(int from, int to) const;
  [[nodiscard]] int sites() const { return static_cast<int>(regions_.size()); }
  [[nodiscard]] int region(int site) const { return regions_[site]; }
  [[nodiscard]] int dimensions() const { return form_.dimensions(); }
  /// A cell's column and row, or a point's coordinates.
  [[nodiscard]] const double* coordinates(int site) const {
    return &coordinates_[static_cast<std::size_t>(site) * dimensions()];
  }

 private:
  struct Snap {
    Point from;
    std::string subject;
  };

  std::optional<Reason> add(const Position& position, const PlaceLabel& subject, bool beside);
  void add_stands(const Bin& bin);
  void warn_of_unknown_choice(const Whereabouts& wanted);
  bool add_if_floor(Cell cell);
  bool snap(const Position& position, const PlaceLabel& subject);
  /// Within the snap distance, and in one of the regions if any are given.
  [[nodiscard]] std::optional<Cell> nearest_floor(Point position,
                                                  const std::set<int>* regions) const;

  const Job& job_;
  const Map* map_;
  std::shared_ptr<const Grid> grid_;
  std::vector<std::string>& warnings_;
  PositionForm form_;
  bool names_bins_;
  int hints_ = 0;
  int unknown_choices_ = 0;
  std::vector<const std::string*> bins_;  // By site.
  std::vector<double> coordinates_;
  std::vector<int> regions_;
  std::map<int, Snap> snaps_;  // By site.
};

}  // namespace gridtour
