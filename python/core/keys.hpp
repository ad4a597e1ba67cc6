// The library's keys, as Python's keywords.
#pragma once

#include <string>
#include <string_view>

#include "convert.hpp"
#include "job/mentions.hpp"

namespace gridtour::python {

std::string as_keyword(const Mention& mention);

/// An error, a warning or a hint of the library's.
inline nb::object to_message(std::string_view message) {
  return to_text(respelled(message, as_keyword));
}

/// The table of keys, a tuple for each row. gridtour._key_table names the fields.
nb::list key_rows();

}  // namespace gridtour::python
