// The table of keys. The job reader, validation, the command's options, a table's columns, Python's
// keywords and pickles, and the schema all come from it.
#pragma once

#include <gridtour/job.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "job/ranges.hpp"

namespace gridtour {

enum class KeyType : std::uint8_t {
  flag,
  number,
  whole,
  text,
  label,  ///< Text, which a job file may also write as a number.
  choice,
  duration,  ///< Seconds, which may be written 0:01:30.
  time,      ///< Seconds, or a clock time.
  custom,    ///< Each reader has code of its own for it. All other keys are called plain.
};

/// The heading that a job's key stands under in help.
enum class Topic : std::uint8_t { input, stops, rules, travel, search, output };

/// A plain key's value. A choice is its index, and text is borrowed.
using KeyValue = std::variant<bool, double, std::uint64_t, std::string_view>;

struct Key {
  std::string_view name;
  KeyType type = KeyType::custom;
  Topic topic = Topic::stops;
  std::string_view placeholder{};  ///< The R of "--snap R".
  std::string_view help{};
  Range range{};
  std::vector<std::string_view> choices{};  ///< In the order of the enumeration.

  [[nodiscard]] bool is_plain() const { return type != KeyType::custom; }
  /// Whether its value is a double.
  [[nodiscard]] bool is_real() const {
    return type == KeyType::number || type == KeyType::duration || type == KeyType::time;
  }
};

/// A key, and for a plain one the way to its member.
template <class Owner>
struct KeyOf : Key {
  std::optional<KeyValue> (*get)(const Owner&) = nullptr;  ///< Nothing if the member is unset.
  void (*set)(Owner&, const KeyValue&) = nullptr;
};

/// A job file has the keys of Job and Options side by side, and those of Target and TargetRules.
template <class Owner>
std::span<const KeyOf<Owner>> keys_of();
template <>
std::span<const KeyOf<Job>> keys_of();
template <>
std::span<const KeyOf<Options>> keys_of();
template <>
std::span<const KeyOf<Agent>> keys_of();
template <>
std::span<const KeyOf<Target>> keys_of();
template <>
std::span<const KeyOf<TargetRules>> keys_of();
template <>
std::span<const KeyOf<Delivery>> keys_of();

/// Null if none of the owners has the key.
template <class... Owners>
const Key* find_key(std::string_view name) {
  const Key* found = nullptr;
  const auto search = [&](const auto& keys) {
    for (const Key& key : keys) found = key.name == name ? &key : found;
  };
  (search(keys_of<Owners>()), ...);
  return found;
}

}  // namespace gridtour
