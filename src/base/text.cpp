#include "base/text.hpp"

#include <algorithm>
#include <compare>
#include <locale>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gridtour {
namespace {

/// Counts the letters added, dropped or replaced, and the neighbours swapped.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({replaced, above[j] + 1, row[j - 1] + 1});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

/// A name without its case, and without the marks that people put between words as they please.
std::string bare_letters(std::string_view name) {
  constexpr std::size_t kCompared = 64;  // Keeps a huge name from taking quadratic time.
  std::string letters = folded(name.substr(0, kCompared));
  std::erase_if(letters, [](char mark) { return mark == ' ' || mark == '_' || mark == '-'; });
  return letters;
}

/// How badly a known name fits what was typed. The members are in order of weight.
struct Misfit {
  bool only_in_part;
  std::size_t edits;
  std::ptrdiff_t letters_after_first_slip;
  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the implied comparison for a pointer.
  auto operator<=>(const Misfit&) const = default;
};

/// Nothing unless a third of the letters at most differ, or one name begins or ends the other.
std::optional<Misfit> misfit(std::string_view typed, std::string_view known) {
  constexpr std::size_t kLettersPerEdit = 3;
  constexpr std::size_t kShortestPart = 4;
  const auto [shorter, longer] =
      typed.size() < known.size() ? std::pair(typed, known) : std::pair(known, typed);
  const std::size_t edits = edit_distance(typed, known);
  const bool close = edits * kLettersPerEdit <= longer.size();
  const bool part =
      shorter.size() >= kShortestPart && (longer.starts_with(shorter) || longer.ends_with(shorter));
  if (!close && !part) return std::nullopt;
  return Misfit{!close, edits, typed.end() - std::ranges::mismatch(typed, known).in1};
}

/// The locale that knows every letter's case. Where the system lacks it, only A to Z have one.
std::locale unicode_locale() {
  try {
    return {std::locale::classic(), "C.UTF-8", std::locale::ctype};
  } catch (const std::runtime_error&) {
    return std::locale::classic();
  }
}

/// Text that is not UTF-8 comes back as it is.
std::string unicode_lower_case(std::string text) {
  static const std::locale kLocale = unicode_locale();
  const auto& cases = std::use_facet<std::ctype<wchar_t>>(kLocale);
  // Not the locale's own coding, which never returns from bad bytes under Emscripten.
  const auto& coding = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(kLocale);
  std::mbstate_t state{};
  std::u8string bytes(text.begin(), text.end());
  std::u32string letters(text.size(), U' ');
  const char8_t* const end = bytes.data() + bytes.size();
  const char8_t* read = nullptr;
  char32_t* last = nullptr;
  coding.in(state, bytes.data(), end, read, letters.data(), letters.data() + letters.size(), last);
  if (read != end) return text;
  // By way of capitals, so that both of Greek's small sigmas become one.
  std::transform(letters.data(), last, letters.data(), [&](char32_t letter) {
    return static_cast<char32_t>(cases.tolower(cases.toupper(static_cast<wchar_t>(letter))));
  });
  bytes.resize(2 * text.size());
  const char32_t* written = nullptr;
  char8_t* lower_end = nullptr;
  coding.out(state, letters.data(), last, written, bytes.data(), bytes.data() + bytes.size(),
             lower_end);
  return {bytes.data(), lower_end};
}

bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";  // It comes with text pasted from the web.
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string folded(std::string_view text) {
  std::string result(trimmed(text));
  bool ascii = true;
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    ascii = ascii && static_cast<unsigned char>(letter) <= '\x7F';
  }
  return ascii ? result : unicode_lower_case(std::move(result));
}

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known) {
  const std::string typed = bare_letters(name);
  std::string_view nearest;
  std::optional<Misfit> least;
  for (const std::string_view candidate : known) {
    const std::optional<Misfit> found = misfit(typed, bare_letters(candidate));
    if (found && (!least || *found < *least)) {
      least = found;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace gridtour
