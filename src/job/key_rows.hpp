// Makes the rows of the table of keys, each from a pointer to its member, which may be optional.
#pragma once

#include <type_traits>
#include <utility>

#include "job/keys.hpp"

namespace gridtour::key_rows {

template <class Pointer>
struct Member;

template <class Class, class Type>
struct Member<Type Class::*> {
  using Owner = Class;
  using Value = Type;
};

template <class Class, class Type>
struct Member<std::optional<Type> Class::*> : Member<Type Class::*> {};

/// `Stored` is the alternative of KeyValue that holds the member.
template <auto kMember, class Stored>
auto plain(Key key) {
  using Owner = typename Member<decltype(kMember)>::Owner;
  using Value = typename Member<decltype(kMember)>::Value;
  const auto get = [](const Owner& owner) -> std::optional<KeyValue> {
    const Value* value = nullptr;
    if constexpr (std::is_same_v<decltype(kMember), Value Owner::*>) {
      value = &(owner.*kMember);
    } else if (const auto& member = owner.*kMember) {
      value = &*member;
    }
    if (value == nullptr) return std::nullopt;
    if constexpr (std::is_integral_v<Value> && std::is_signed_v<Value>) {
      if (*value < 0) return static_cast<double>(*value);  // For validation to name and refuse.
    }
    return static_cast<Stored>(*value);
  };
  const auto set = [](Owner& owner, const KeyValue& value) {
    owner.*kMember = static_cast<Value>(std::get<Stored>(value));
  };
  return KeyOf<Owner>{std::move(key), get, set};
}

using Words = std::string_view;

template <auto kMember>
auto flag(Words name, Topic topic, Words help) {
  return plain<kMember, bool>({name, KeyType::flag, topic, "", help});
}

template <auto kMember>
auto number(Words name, Topic topic, Words placeholder, Range range, Words help) {
  return plain<kMember, double>({name, KeyType::number, topic, placeholder, help, range});
}

template <auto kMember>
auto duration(Words name, Topic topic, Words help) {
  return plain<kMember, double>({name, KeyType::duration, topic, "S", help, kAmountRange});
}

/// Only for a target's rules and its delivery, whose readers note clock times and dates.
template <auto kMember>
auto moment(Words name, Topic topic, Words help) {
  return plain<kMember, double>({name, KeyType::time, topic, "T", help, kAmountRange});
}

/// The range must begin at 0 or more, and fit the member.
template <auto kMember>
auto whole(Words name, Topic topic, Range range, Words help) {
  return plain<kMember, std::uint64_t>({name, KeyType::whole, topic, "N", help, range});
}

template <auto kMember>
auto label(Words name, Topic topic, Words help) {
  return plain<kMember, Words>({name, KeyType::label, topic, "TEXT", help});
}

template <auto kMember>
auto choice(Words name, Topic topic, Words placeholder, std::vector<Words> choices, Words help) {
  const Range indices{0, static_cast<double>(choices.size() - 1)};
  return plain<kMember, std::uint64_t>(
      {name, KeyType::choice, topic, placeholder, help, indices, std::move(choices)});
}

template <class Owner>
KeyOf<Owner> custom(Words name, Topic topic, Words placeholder, Words help) {
  return {{name, KeyType::custom, topic, placeholder, help}};
}

}  // namespace gridtour::key_rows
