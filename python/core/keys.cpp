#include "keys.hpp"

#include <nanobind/stl/string_view.h>

#include <array>

#include "job/keys.hpp"

namespace gridtour::python {
namespace {

std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

std::string literal_of(const Mention& mention) {
  const std::string_view value = mention.value;
  if (mention.name == "walls") return '[' + std::string(value) + ']';
  if (mention.name == "columns") {
    const std::size_t equals = value.find('=');
    return '{' + in_quotes(value.substr(0, equals)) + ": " + in_quotes(value.substr(equals + 1)) +
           '}';
  }
  if (value == "true") return "True";
  if (value == "false") return "False";
  // Numbers, and placeholders in capitals, stand bare.
  return value[0] >= 'a' && value[0] <= 'z' ? in_quotes(value) : std::string(value);
}

nb::object bound_of(const Key& key, double real, std::uint64_t whole) {
  if (key.type == KeyType::whole) return nb::cast(whole);
  return key.is_real() && real != Range::kNoLimit ? nb::cast(real) : nb::none();
}

template <class Owner>
void append_rows(std::string_view owner, nb::list& rows) {
  // In the order of the enumerations.
  constexpr std::array kTypes{"flag",   "number",   "whole", "text",  "label",
                              "choice", "duration", "time",  "custom"};
  constexpr std::array kTopics{"input", "stops", "rules", "travel", "search", "output"};
  for (const Key& key : keys_of<Owner>()) {
    rows.append(nb::make_tuple(owner, key.name, kTypes.at(static_cast<std::size_t>(key.type)),
                               kTopics.at(static_cast<std::size_t>(key.topic)), key.help,
                               bound_of(key, key.range.least, key.range.least_whole()),
                               bound_of(key, key.range.most, key.range.most_whole()),
                               key.range.in_millionths, to_list(key.choices, to_text)));
  }
}

}  // namespace

std::string as_keyword(const Mention& mention) {
  std::string name(mention.name);
  if (name == "check") return "gridtour.check";
  if (name == "save") return "save(" + in_quotes(mention.value) + ")";
  if (name == "read_targets(encoding)") return "solve(Map.load(FILE), encoding=...)";
  if (mention.value.empty()) return mention.is_heading ? name : name + '=';
  return name + '=' + literal_of(mention);
}

nb::list key_rows() {
  nb::list rows;
  append_rows<Job>("job", rows);
  append_rows<Options>("job", rows);
  append_rows<Agent>("agent", rows);
  append_rows<Target>("target", rows);
  append_rows<TargetRules>("target", rows);
  append_rows<Delivery>("delivery", rows);
  return rows;
}

}  // namespace gridtour::python
