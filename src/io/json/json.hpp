// JSON in, with long lists streamed, and with errors that name the key.
#pragma once

#include <gridtour/job.hpp>
#include <gridtour/read.hpp>

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/input.hpp"

namespace gridtour::io {

inline constexpr std::string_view kRepeatedKey = "the key is given twice";

/// A value that knows where it stands. Each accessor throws InputError for a value of another kind.
class Json {
 public:
  enum class Kind : std::uint8_t { null, boolean, number, text, list, object };

  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  /// A whole number from `least` to `most`.
  [[nodiscard]] std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] Position position() const;
  template <class Enum>
  [[nodiscard]] Enum choice() const {
    const std::string& name = text();
    return checked([&] { return from_name<Enum>(name); });
  }

  /// A list's items, but for those that were streamed.
  [[nodiscard]] const std::list<Json>& items() const;
  /// The length of a list, streamed items included.
  [[nodiscard]] std::size_t size() const;

  /// An object's member; null if it is absent, or is JSON's null.
  [[nodiscard]] const Json* find(std::string_view key) const;
  [[nodiscard]] const Json& at(std::string_view key) const;
  /// An object's members, each of which knows its key.
  [[nodiscard]] const std::list<Json>& members() const;
  [[nodiscard]] const std::string& key() const { return key_; }
  /// Refuses a key that is repeated, or is not one of these.
  void require_keys(std::span<const std::string_view> known) const;

  /// Such as "targets[2].at".
  [[nodiscard]] std::string where() const;
  [[noreturn]] void fail(std::string_view cause) const;
  /// Runs `read`, and puts this value's key before the message of its InputError.
  template <class Read>
  auto checked(Read&& read) const {
    try {
      return read();
    } catch (const InputError& error) {
      fail(error.what());
    }
  }

 private:
  friend class JsonBuilder;

  void require(Kind kind) const;

  Kind kind_ = Kind::null;
  double number_ = 0;
  std::string text_;  ///< Also the digits of a whole number that a double would round.
  std::list<Json> items_;
  std::size_t size_ = 0;
  const Json* parent_ = nullptr;
  std::string key_;
  std::size_t index_ = 0;
};

/// The items of the lists at `path`, such as "/routes/*/stops", go to `take` and are not kept.
struct JsonStream {
  std::string_view path;
  std::function<void(const Json&)> take;
};

/// `first_line` is the number that errors give to the text's first line.
std::unique_ptr<const Json> parse_json(std::string_view text, std::span<const JsonStream> streams,
                                       std::size_t first_line = 1);

}  // namespace gridtour::io
