#include "state.hpp"

#include <cstring>
#include <type_traits>
#include <utility>

#include "job/keys.hpp"

namespace gridtour::python {
namespace {

// Each list serves both directions. Structured bindings make a member that is added to a struct,
// and not to its list, a compile error.
#define GRIDTOUR_MEMBERS(Type, ...)                  \
  template <class Archive, class Value>              \
  requires std::is_same_v<std::decay_t<Value>, Type> \
  void members(Archive& archive, Value& value) {     \
    auto& [__VA_ARGS__] = value;                     \
    archive.all(__VA_ARGS__);                        \
  }

GRIDTOUR_MEMBERS(Bin, name, cells, stands)
GRIDTOUR_MEMBERS(MapData, width, height, ground, costs, default_moves, frame, bins, arrows, links,
                 link_names)
GRIDTOUR_MEMBERS(Mask, width, height, frame, values)
GRIDTOUR_MEMBERS(Position, x, y, more)
GRIDTOUR_MEMBERS(BinTable::Entry, name, positions)
GRIDTOUR_MEMBERS(End, kind, place)
GRIDTOUR_MEMBERS(Matrix, size, entries)
GRIDTOUR_MEMBERS(Link, from, to, cost, both)
GRIDTOUR_MEMBERS(Shift, from, to, date)
GRIDTOUR_MEMBERS(Column, header, values, is_key)
GRIDTOUR_MEMBERS(Stop, kind, target, step, at, name, cost_so_far, load, node, trip, seconds, leaves,
                 tote, bin)
GRIDTOUR_MEMBERS(Route, cost, stops, path, seconds, length)
GRIDTOUR_MEMBERS(Unserved, target, name, reason, hint)
GRIDTOUR_MEMBERS(Plan, status, cost, lower_bound, routes, unserved, baselines, group, speed,
                 carries, warnings, timed, clock_times, orders, names_bins, smooth, yaws)

// These have keys. The plain ones come from the table, and a test holds each list to the rest.
#define GRIDTOUR_KEYS_AND(Type, ...)                 \
  template <class Archive, class Value>              \
  requires std::is_same_v<std::decay_t<Value>, Type> \
  void members(Archive& archive, Value& it) {        \
    archive.all(__VA_ARGS__);                        \
    for (const KeyOf<Type>& key : keys_of<Type>()) { \
      if (key.is_plain()) archive.plain(key, it);    \
    }                                                \
  }

GRIDTOUR_KEYS_AND(Target, it.at, it.any_of, it.location, it.echo_load, it.rules)
GRIDTOUR_KEYS_AND(TargetRules, it.to, it.after, it.date, it.line, it.any_of_bins)
GRIDTOUR_KEYS_AND(Delivery, it.at, it.any_of, it.location, it.any_of_bins)
GRIDTOUR_KEYS_AND(Agent, it.start, it.end, it.shift)
GRIDTOUR_KEYS_AND(Options, it.costs_only, it.on_progress, it.stop)
GRIDTOUR_KEYS_AND(Job, it.map, it.matrix, it.start, it.end, it.targets, it.depots, it.agents,
                  it.options, it.columns, it.source, it.files, it.warnings, it.y_down, it.links,
                  it.names_nodes, it.shift, it.clock_times, it.table, it.group_by, it.bins,
                  it.then_by, it.prizes_elsewhere, it.first_node, it.keep_out, it.speed_mask)

template <class Value, class... Types>
constexpr bool kIsAnyOf = (std::is_same_v<Value, Types> || ...);

template <class Value>
constexpr bool kIsLeftOut =
    kIsAnyOf<Value, decltype(Job::map), decltype(Options::on_progress), decltype(Options::stop)>;

template <class Value>
constexpr bool kIsBoxed = kIsAnyOf<Value, decltype(Target::rules), decltype(Stop::bin)>;

template <class Value>
concept List = requires(Value list) {
  list.resize(0);
};

template <class Value>
concept Optional = requires(Value maybe) {
  maybe.has_value();
};

class Writer {
 public:
  template <class... Values>
  void all(const Values&... values) {
    (one(values), ...);
  }

  template <class Owner>
  void plain(const KeyOf<Owner>& key, const Owner& owner) {
    const std::optional<KeyValue> value = key.get(owner);
    one(value.has_value());
    if (!value) return;
    if (const auto* text = std::get_if<std::string_view>(&*value)) return one(std::string(*text));
    std::visit([this](const auto& stored) { this->one(stored); }, *value);
  }

  std::string bytes() && { return std::move(bytes_); }

 private:
  template <class Value>
  void one(const Value& value) {
    if constexpr (kIsLeftOut<Value>) {
      return;
    } else if constexpr (Optional<Value> ||
                         kIsAnyOf<Value, decltype(Job::matrix), decltype(Job::bins),
                                  decltype(Job::keep_out)>) {
      one(static_cast<bool>(value));
      if (value) one(*value);
    } else if constexpr (std::is_same_v<Value, BinTable>) {
      one(value.entries());
    } else if constexpr (kIsBoxed<Value>) {
      one(value.is_set());
      if (value.is_set()) one(*value);
    } else if constexpr (std::is_trivially_copyable_v<Value>) {
      raw(&value, 1);
    } else if constexpr (kIsAnyOf<Value, Place, TargetReference>) {
      one(std::holds_alternative<std::string>(value));
      std::visit([this](const auto& held) { this->one(held); }, value);
    } else if constexpr (List<Value>) {
      one(std::uint64_t{value.size()});
      if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
        raw(value.data(), value.size());
      } else {
        for (const auto& item : value) one(item);
      }
    } else {
      members(*this, value);
    }
  }

  template <class Item>
  void raw(const Item* items, std::size_t count) {
    bytes_.append(reinterpret_cast<const char*>(items), count * sizeof(Item));
  }

  std::string bytes_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class... Values>
  void all(Values&... values) {
    (one(values), ...);
  }

  template <class Owner>
  void plain(const KeyOf<Owner>& key, Owner& owner) {
    if (!next<bool>()) return;
    if (key.type == KeyType::flag) return key.set(owner, next<bool>());
    if (key.is_real()) return key.set(owner, next<double>());
    if (key.type == KeyType::whole || key.type == KeyType::choice) {
      return key.set(owner, next<std::uint64_t>());
    }
    key.set(owner, std::string_view(next<std::string>()));
  }

  template <class Value>
  Value next() {
    Value value{};
    one(value);
    return value;
  }

 private:
  template <class Value>
  void one(Value& value) {
    if constexpr (kIsLeftOut<Value>) {
      return;
    } else if constexpr (Optional<Value>) {
      if (next<bool>()) one(value.emplace());
    } else if constexpr (std::is_same_v<Value, decltype(Job::matrix)>) {
      if (next<bool>()) value = std::make_shared<const Matrix>(next<Matrix>());
    } else if constexpr (std::is_same_v<Value, decltype(Job::keep_out)>) {
      if (next<bool>()) value = std::make_shared<const Mask>(next<Mask>());
    } else if constexpr (std::is_same_v<Value, decltype(Job::bins)>) {
      if (next<bool>()) value = std::make_shared<const BinTable>(next<BinTable>());
    } else if constexpr (std::is_same_v<Value, BinTable>) {
      for (const BinTable::Entry& entry : next<std::vector<BinTable::Entry>>()) {
        for (const Position& at : entry.positions) value.add(entry.name, at);
      }
    } else if constexpr (kIsBoxed<Value>) {
      if (next<bool>()) one(value.edit());
    } else if constexpr (std::is_trivially_copyable_v<Value>) {
      raw(&value, 1);
    } else if constexpr (kIsAnyOf<Value, Place, TargetReference>) {
      using Unnamed = std::variant_alternative_t<0, Value>;
      value = next<bool>() ? Value(next<std::string>()) : Value(next<Unnamed>());
    } else if constexpr (List<Value>) {
      const auto size = next<std::uint64_t>();
      require(size);
      value.resize(size);
      if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
        raw(value.data(), size);
      } else {
        for (auto& item : value) one(item);
      }
    } else {
      members(*this, value);
    }
  }

  void require(std::size_t bytes) const {
    if (bytes > rest_.size()) throw InputError("the pickle is cut short");
  }

  template <class Item>
  void raw(Item* items, std::size_t count) {
    const std::size_t bytes = count * sizeof(Item);
    require(bytes);
    if (bytes > 0) std::memcpy(items, rest_.data(), bytes);
    rest_.remove_prefix(bytes);
  }

  std::string_view rest_;
};

template <class Value>
std::string versioned(const Value& value) {
  Writer writer;
  writer.all(version(), value);
  return std::move(writer).bytes();
}

}  // namespace

std::string state_of(const MapData& map) { return versioned(map); }
std::string state_of(const Job& job) { return versioned(job); }
std::string state_of(const Plan& plan) { return versioned(plan); }

template <class Value>
Value from_state(std::string_view state) {
  Reader reader(state);
  if (const auto maker = reader.next<std::string>(); maker != version()) {
    throw InputError("the pickle is from gridtour " + maker + ", but this is " + version());
  }
  return reader.next<Value>();
}

template MapData from_state(std::string_view state);
template Job from_state(std::string_view state);
template Plan from_state(std::string_view state);

}  // namespace gridtour::python
