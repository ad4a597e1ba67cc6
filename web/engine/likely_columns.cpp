// Which of a table's columns are probably which. The page only offers these.
#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <utility>

#include "base/text.hpp"
#include "job/bins.hpp"
#include "tables.hpp"

namespace gridtour::web {
namespace {

/// For each role, its headers in the form of `bare`, between spaces, the likeliest first.
constexpr auto kUsualHeaders = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"location",
     " location bin loc binlocation storagebin picklocation fromlocation sourcebin frombin slot "
     "pickface storagelocation shelf lagerplatz emplacement ubicacion locatie "},
    {"x", " x posx xpos positionx xm xcoord xcoordinate "},
    {"y", " y posy ypos positiony ym ycoord ycoordinate "},
    {"z", " z posz zpos positionz "},
    {"order", " order salesorder customerorder so shipment auftrag commande pedido "},
    {"load", " load weight weightkg kg totalweight weightlb lb lbs mass gewicht volume demand "},
    {"name", " name label stop waypoint "},
    {"due", " due duetime dueby cutoff cutofftime shipby deadline "},
    {"release", " release released releasetime "},
    {"earliest", " earliest readytime opens notbefore "},
    {"latest", " latest closes notafter "},
    {"service", " service servicetime dwell picktime duration "},
    {"rank", " rank fragility "},
    {"prize", " prize reward score "},
    {"to", " to destination tolocation tobin deliverto "},
    {"sequence", " sequence seq picksequence "},
    {"yaw", " yaw facing heading theta "},
});

/// "Order No." is "order".
std::string bare(std::string_view header) {
  std::string letters = folded(header);
  std::erase_if(letters,
                [](unsigned char letter) { return letter < 128 && !std::isalnum(letter); });
  for (const std::string_view ending : {"number", "code", "num", "no", "nr", "id"}) {
    if (letters.size() > ending.size() && letters.ends_with(ending)) {
      return letters.substr(0, letters.size() - ending.size());
    }
  }
  return letters;
}

}  // namespace

Columns columns_by_name(std::span<const std::string> headers) {
  std::vector<std::string> words;
  for (const std::string& header : headers) words.push_back(" " + bare(header) + " ");
  Columns likely;
  for (const auto& [role, usual] : kUsualHeaders) {
    std::size_t best = std::string_view::npos;
    for (std::size_t column = 0; column < words.size(); ++column) {
      if (const std::size_t rank = usual.find(words[column]); rank < best) {
        best = rank;
        likely[std::string(role)] = headers[column];
      }
    }
  }
  return likely;
}

std::optional<BinColumn> column_of_bins(const Job& job, std::span<const std::string> headers,
                                        std::span<const Row> rows) {
  std::optional<BinColumn> best;
  std::size_t most = rows.size() / 2;
  for (std::size_t column = 0; column < headers.size(); ++column) {
    std::size_t exact = 0;
    std::size_t with_level = 0;
    for (const Row& row : rows) {
      if (column >= row.cells.size()) continue;
      if (bin_bearing(job, row.cells[column])) {
        ++exact;
      } else if (bin_beginning(job, row.cells[column])) {
        ++with_level;
      }
    }
    if (exact + with_level <= most || headers[column].empty()) continue;
    most = exact + with_level;
    best = BinColumn{headers[column], with_level > exact};
  }
  return best;
}

}  // namespace gridtour::web
