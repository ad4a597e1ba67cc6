#include "io/json/json.hpp"

#include <fmt/ranges.h>
#include <gridtour/limits.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "io/text/numbers.hpp"
#include "job/ranges.hpp"

namespace gridtour::io {

std::string Json::where() const {
  if (parent_ == nullptr) return {};
  const std::string above = parent_->where();
  if (parent_->is(Kind::list)) return fmt::format("{}[{}]", above, index_);
  return above.empty() ? printable(key_) : above + '.' + printable(key_);
}

void Json::fail(std::string_view cause) const {
  if (parent_ == nullptr) refuse("{}", cause);
  refuse("{}: {}", where(), cause);
}

void Json::require(Kind kind) const {
  static constexpr std::array<std::string_view, 6> kKinds{"null", "true or false", "a number",
                                                          "text", "a list",        "an object"};
  if (kind_ == kind) return;
  fail(fmt::format("expected {}, but found {}", kKinds.at(static_cast<std::size_t>(kind)),
                   is(Kind::text) ? "the text " + in_quotes(text_)
                                  : std::string(kKinds.at(static_cast<std::size_t>(kind_)))));
}

bool Json::boolean() const {
  require(Kind::boolean);
  return number_ != 0;
}

double Json::number() const {
  require(Kind::number);
  return number_;
}

std::uint64_t Json::whole(std::uint64_t least, std::uint64_t most) const {
  const double value = number();
  if (!text_.empty() || (value >= 0 && value < 0x1p64 && value == std::floor(value))) {
    const std::uint64_t exact =
        text_.empty() ? static_cast<std::uint64_t>(value) : std::stoull(text_);
    if (exact >= least && exact <= most) return exact;
  }
  fail(fmt::format("{} is not a whole number from {} to the limit of {}", value, least, most));
}

const std::string& Json::text() const {
  require(Kind::text);
  return text_;
}

Position Json::position() const {
  if (!is(Kind::list) || items_.size() < 2) fail("expected a position, [x, y]");
  checked([&] { checked_count(std::ssize(items_), limits::kDimensions, "coordinates"); });
  const auto coordinate = [](const Json& item) {
    const double value = item.number();
    return item.checked([&] { return checked_coordinate(value); });
  };
  auto item = items_.begin();
  Position position{coordinate(*item++), coordinate(*item++)};
  for (; item != items_.end(); ++item) position.more.push_back(coordinate(*item));
  return position;
}

const std::list<Json>& Json::items() const {
  require(Kind::list);
  return items_;
}

std::size_t Json::size() const {
  require(Kind::list);
  return size_;
}

const Json* Json::find(std::string_view key) const {
  require(Kind::object);
  const auto found = std::ranges::find(items_, key, &Json::key_);
  return found == items_.end() || found->is(Kind::null) ? nullptr : &*found;
}

const std::list<Json>& Json::members() const {
  require(Kind::object);
  return items_;
}

const Json& Json::at(std::string_view key) const {
  const Json* const member = find(key);
  if (member == nullptr) fail(fmt::format("the key \"{}\" is missing", key));
  return *member;
}

void Json::require_keys(std::span<const std::string_view> known) const {
  require(Kind::object);
  for (const Json& member : items_) {
    if (std::ranges::find(known, member.key_) == known.end()) {
      const std::string_view nearest = nearest_name(member.key_, known);
      fail(fmt::format("unknown key {}; {}", in_quotes(member.key_),
                       nearest.empty() ? fmt::format("the keys are: {}", fmt::join(known, ", "))
                                       : "the nearest known one is " + in_quotes(nearest)));
    }
    if (&*std::ranges::find(items_, member.key_, &Json::key_) != &member) {
      member.fail(kRepeatedKey);
    }
  }
}

}  // namespace gridtour::io
