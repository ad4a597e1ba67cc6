#include "io/likely_format.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/maps/text_map.hpp"
#include "io/tables/table.hpp"
#include "io/tables/table_header.hpp"
#include "io/text/scanner.hpp"

namespace gridtour::io {
namespace {

struct Description {
  std::string_view noun;
  std::string_view extension;
};

const Description& description_of(Format format) {
  // In the order of the enumeration.
  static constexpr auto kDescriptions = std::to_array<Description>({
      {"a text map", ".txt"},
      {"a job file", ".json"},
      {"a MovingAI map", ".map"},
      {"a TSPLIB file", ".tsp"},
      {"a layout", ".csv"},
      {"a robot map's settings", ".yaml"},
      {"a picture", ".png"},
      {"a table of tiles", ".csv"},
      {"a Tiled level", ".tmx or .tmj"},
  });
  return kDescriptions.at(static_cast<std::size_t>(format));
}

/// Whether some line begins with this word, in any letter case.
bool has_keyword(std::string_view text, std::string_view keyword) {
  for (Scanner lines(text, ":"); !lines.at_end(); lines.line()) {
    if (folded(lines.word()) == keyword) return true;
  }
  return false;
}

bool opens_picture(std::string_view bytes) {
  constexpr auto kNetpbm = std::to_array<std::string_view>({"P2", "P3", "P5", "P6"});
  if (bytes.starts_with("BM") && bytes.find('\0') != std::string_view::npos) return true;
  Scanner words(bytes);
  if (std::ranges::count(kNetpbm, words.word()) == 0) return bytes.starts_with("\x89PNG");
  return words.word().find_first_of("#123456789") == 0;
}

bool opens_object(std::string_view text) {
  return text.starts_with('{') && trimmed(text.substr(1)).find_first_of("\"}") == 0;
}

bool opens_tiled_level(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != text.npos; };
  if (text.starts_with('<')) return has("<map ") && has("orientation=");
  return opens_object(text) && (has(R"("tilewidth":)") || has(R"("infinite":)"));
}

bool opens_text_map(std::string_view text) {
  for (Scanner rows(text); !rows.at_end();) {
    if (trimmed(rows.line()).find_first_not_of(kMapLetters) != text.npos) return false;
  }
  return text.find_first_of("#*") != text.npos || text.find("..") != text.npos;
}

bool opens_targets_table(std::string_view text) {
  try {
    find_table_header(TextTable(text), {});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

bool opens_layout(std::string_view text) {
  if (text.find(",,") == text.npos && text.find(";;") == text.npos &&
      text.find("\t\t") == text.npos)
    return false;
  Scanner cells(text, ",;");
  for (std::string_view cell; !(cell = cells.word()).empty();) {
    if (cell == "START" || cell == "DEPOT") return true;
  }
  return false;
}

}  // namespace

std::string head_of(std::string_view bytes) {
  constexpr std::size_t kHeadBytes = 1 << 14;
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  return std::string(trimmed(bytes.substr(0, kHeadBytes)));
}

std::optional<Format> likely_format(std::string_view head) {
  const auto has = [&](std::string_view keyword) { return has_keyword(head, keyword); };
  if (opens_picture(head)) return Format::image;
  if (opens_tiled_level(head)) return Format::tiled;
  if (opens_object(head)) return Format::job;
  if (has("dimension") && has("edge_weight_type")) return Format::tsplib;
  if (has("height") && has("width") && has("map")) return Format::movingai;
  if (has("image") && has("resolution")) return Format::ros;
  if (opens_text_map(head)) return Format::text;
  if (opens_layout(head) && !opens_targets_table(head)) return Format::layout;
  return std::nullopt;
}

void refuse_other_format(std::string_view head, std::optional<Format> tried) {
  const std::optional<Format> likely = likely_format(head);
  // A layout's bins may be named like a header, so its reader judges that itself.
  if (!likely && tried != Format::layout && opens_targets_table(head)) {
    refuse("this looks like a table of targets; give it with `targets`");
  }
  if (!likely || likely == tried) return;
  // What marks JSON as a level may come after the head.
  if (likely == Format::job && tried == Format::tiled) return;
  const auto& [noun, extension] = description_of(*likely);
  if (tried == Format::tiles)
    refuse("this looks like {}, but `walls` is for tables of tiles", noun);
  refuse("this looks like {}{}; give `format={}`, or a name that ends in {}", noun,
         tried ? fmt::format(", not {}", description_of(*tried).noun) : "", name_of(*likely),
         extension);
}

void refuse_other_than_table(std::string_view head) {
  if (const auto likely = likely_format(head); likely && !opens_targets_table(head)) {
    refuse("this looks like {}, not a table of targets", description_of(*likely).noun);
  }
}

}  // namespace gridtour::io
