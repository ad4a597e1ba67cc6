// Builds Json values from nlohmann's SAX events, and hands streamed items over as they end.
#include <gridtour/limits.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/json/json.hpp"

namespace gridtour::io {

class JsonBuilder {
 public:
  JsonBuilder(std::string_view text, std::span<const JsonStream> streams, std::size_t first_line)
      : text_(text), streams_(streams), first_line_(first_line) {}

  std::unique_ptr<const Json> build() && {
    nlohmann::json::sax_parse(text_, this);
    return std::move(root_);
  }

  bool null() { return scalar(Json::Kind::null, 0); }
  bool boolean(bool value) { return scalar(Json::Kind::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) {
    return scalar(Json::Kind::number, static_cast<double>(value));
  }
  bool number_unsigned(std::uint64_t value) {
    constexpr std::uint64_t kExactInDouble = std::uint64_t{1} << 53U;
    return scalar(Json::Kind::number, static_cast<double>(value),
                  value > kExactInDouble ? std::to_string(value) : std::string());
  }
  bool number_float(double value, const std::string& /*digits*/) {
    return scalar(Json::Kind::number, value);
  }
  bool string(const std::string& value) { return scalar(Json::Kind::text, 0, value); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(const std::string& name) {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Json::Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  [[noreturn]] bool parse_error(std::size_t offset, const std::string& /*token*/,
                                const std::exception& error) const {
    // The library's message begins with its own codes, and may end with a token of any length.
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    constexpr std::size_t kLongestCause = 120;
    cause = cause.substr(0, std::min(cause.find("; last read"), kLongestCause));
    refuse("line {}: not valid JSON: {}", first_line_ - 1 + line_at(text_, offset - 1), cause);
  }

 private:
  /// A list or an object that has begun and not ended.
  struct Open {
    Json* value;
    const JsonStream* stream;
    std::size_t outer_path_size;
    std::int64_t held;  ///< How many values were held when it began, itself included.
  };

  Json& add(Json::Kind kind) {
    Json* value = root_.get();
    if (!open_.empty()) {
      Json& parent = *open_.back().value;
      if (++held_ > limits::kJsonValues) {
        parent.fail(fmt::format("more values than the limit of {}", limits::kJsonValues));
      }
      value = &parent.items_.emplace_back();
      value->parent_ = &parent;
      value->index_ = parent.size_++;
      if (parent.is(Json::Kind::object)) value->key_ = key_;
    }
    value->kind_ = kind;
    return *value;
  }

  bool scalar(Json::Kind kind, double number, std::string text = {}) {
    Json& value = add(kind);
    value.number_ = number;
    value.text_ = std::move(text);
    return hand_over();
  }

  bool open(Json::Kind kind) {
    if (std::ssize(open_) == limits::kJsonDepth) {
      open_[1].value->fail(fmt::format("nested deeper than the limit of {}", limits::kJsonDepth));
    }
    Json& value = add(kind);
    const std::size_t outer_path_size = path_.size();
    if (value.parent_ != nullptr) {
      path_ += '/';
      path_ += value.parent_->is(Json::Kind::list) ? "*" : std::string_view(key_);
    }
    const auto stream = std::ranges::find(streams_, path_, &JsonStream::path);
    const bool streamed = kind == Json::Kind::list && stream != streams_.end();
    open_.push_back({&value, streamed ? &*stream : nullptr, outer_path_size, held_});
    return true;
  }

  bool close() {
    path_.resize(open_.back().outer_path_size);
    open_.pop_back();
    return hand_over();
  }

  /// Gives the value that has just ended to its list's stream, if it has one.
  bool hand_over() {
    if (open_.empty() || open_.back().stream == nullptr) return true;
    const Open& list = open_.back();
    list.stream->take(list.value->items_.back());
    list.value->items_.clear();
    held_ = list.held;
    return true;
  }

  std::string_view text_;
  std::span<const JsonStream> streams_;
  std::size_t first_line_;
  std::unique_ptr<Json> root_ = std::make_unique<Json>();
  std::vector<Open> open_;
  std::string path_;
  std::string key_;
  std::int64_t held_ = 0;
};

std::unique_ptr<const Json> parse_json(std::string_view text, std::span<const JsonStream> streams,
                                       std::size_t first_line) {
  if (trimmed(text).empty()) refuse("the file is empty");
  return JsonBuilder(text, streams, first_line).build();
}

}  // namespace gridtour::io
