#include "io/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "io/text/numbers.hpp"
#include "io/text/scanner.hpp"

namespace gridtour::io::tiled {
namespace {

/// Of a polygon or a polyline, from the object's position; empty for other shapes.
std::vector<Point> corners_of(const Element& object) {
  std::vector<Point> corners;
  for (const char* shape : {"polygon", "polyline"}) {
    Scanner words(object.node.child(shape).attribute("points").value(), ",");
    for (std::string_view x = words.word(); !x.empty(); x = words.word()) {
      corners.push_back({parse_number(x, "a corner's x"), parse_number(words.word(), "its y")});
    }
    if (object.json == nullptr) continue;
    for (const Element& corner : object.children("", shape)) {
      corners.push_back(corner.point("x", "y"));
    }
  }
  return corners;
}

/// An object, with its template behind it.
class Object {
 public:
  Object(const Element& own, const Source& level, LinkedFiles& files) : own_(own), level_(level) {
    const std::string_view file = own.text("template");
    const Source model = file.empty() ? Source() : files.open(level, file);
    model_ = model.root.child("object");
    if (const double gid = number("gid"); gid != 0) {
      tile_ = files.look_of(own.number("gid") ? level : model, gid);
    }
  }

  [[nodiscard]] std::string_view name() const {
    return own_.text("name").empty() ? model_.text("name") : own_.text("name");
  }

  [[nodiscard]] std::string_view class_name() const {
    if (!own_.class_name().empty()) return own_.class_name();
    return model_.class_name().empty() && tile_ ? tile_->class_name : model_.class_name();
  }

  /// An object turns clockwise about its position.
  [[nodiscard]] Point centre() const {
    const Point at = own_.point("x", "y");
    const Point arm = tile_ ? middle_of(*tile_) : middle_of_shape();
    const double angle = number("rotation") * std::numbers::pi / 180;
    return {at.x + arm.x * std::cos(angle) - arm.y * std::sin(angle),
            at.y + arm.x * std::sin(angle) + arm.y * std::cos(angle)};
  }

 private:
  [[nodiscard]] double number(const char* key) const {
    return own_.number(key).value_or(model_.number(key).value_or(0));
  }

  [[nodiscard]] Point middle_of_shape() const {
    std::vector<Point> corners = corners_of(own_);
    if (corners.empty()) corners = corners_of(model_);
    if (corners.empty()) return {number("width") / 2, number("height") / 2};
    const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
    return {(left.x + right.x) / 2, (top.y + bottom.y) / 2};
  }

  [[nodiscard]] Point middle_of(const TileLook& tile) const {
    const bool is_sized = tile.size.x > 0 && tile.size.y > 0;
    const Point natural = is_sized ? tile.size : level_.root.point("tilewidth", "tileheight");
    const double width = number("width") > 0 ? number("width") : natural.x;
    const double height = number("height") > 0 ? number("height") : natural.y;
    return {width * (0.5 - tile.anchor.x + tile.offset.x / natural.x),
            height * (0.5 - tile.anchor.y + tile.offset.y / natural.y)};
  }

  Element own_;
  Element model_;
  const Source& level_;
  std::optional<TileLook> tile_;
};

[[noreturn]] void refuse_objects(std::string_view name, std::span<const Layer> layers,
                                 const std::set<std::string_view>& classes) {
  if (layers.empty()) refuse("`objects`: the level has no object layer");
  std::vector<std::string> paths;
  for (const Layer& layer : layers) paths.push_back(layer.path());
  const std::vector<std::string> named(classes.begin(), classes.end());
  refuse("`objects`: no object layer or class is named {}; the layers are {}{}", in_quotes(name),
         listing(paths), named.empty() ? "" : ", and the classes " + listing(named));
}

}  // namespace

std::vector<Spot> find_objects(const Source& level, std::span<const Layer> layers,
                               std::string_view name, LinkedFiles& files) {
  std::vector<Spot> spots;
  std::set<std::string_view> classes;
  bool names_layer = false;
  for (const Layer& layer : layers) {
    const bool is_named = std::ranges::count(layer.names, name) > 0 || layer.path() == name;
    names_layer = names_layer || is_named;
    for (const Element& element : layer.element.children("object", "objects")) {
      const Object object(element, level, files);
      const std::string_view kind = object.class_name();
      if (!kind.empty()) classes.insert(kind);
      if (!is_named && (kind.empty() || kind != name)) continue;
      // A template's name is repeated by each of its objects.
      constexpr std::size_t kLongestName = 500;
      if (object.name().size() > kLongestName)
        refuse("an object's name is longer than {} bytes", kLongestName);
      const Point centre = object.centre();
      spots.push_back(
          {std::string(object.name()), {centre.x + layer.offset.x, centre.y + layer.offset.y}});
    }
  }
  if (spots.empty() && !names_layer) refuse_objects(name, layers, classes);
  return spots;
}

}  // namespace gridtour::io::tiled
