#include "io/workbook/workbook.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "io/text/input.hpp"
#include "io/workbook/archive.hpp"
#include "io/workbook/sheet_reader.hpp"
#include "io/workbook/xml.hpp"

namespace gridtour::io {
namespace {

using namespace std::string_view_literals;

/// Old workbooks are such files, and so is the wrapping of an encrypted new one.
constexpr std::string_view kCompoundFile = "\xD0\xCF\x11\xE0";

[[noreturn]] void refuse_kind(std::string_view kind) {
  refuse(
      "this is a workbook in {}; open it, and save it as an Excel Workbook (.xlsx) or as CSV UTF-8",
      kind);
}

[[noreturn]] void refuse_compound_file(std::string_view bytes) {
  if (bytes.find("E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k"sv) == bytes.npos)
    refuse_kind("the old .xls format");
  refuse(
      "the workbook is encrypted; open it, remove its password or sensitivity label (in Excel, "
      "under File > Info > Protect Workbook), and save a copy as .xlsx");
}

struct Relationship {
  std::string type;  ///< The last word of its URI, in which strict files do not differ.
  std::string part;
};

/// By their ids. Those of "" are the package's own.
std::map<std::string, Relationship> relationships_of(Archive& archive,
                                                     const std::filesystem::path& part) {
  const std::filesystem::path folder = part.parent_path();
  const std::string list = (folder / "_rels" / part.filename()).generic_string() + ".rels";
  std::map<std::string, Relationship> found;
  if (!archive.has(list)) return found;
  const xml::Part listed(archive.unpack(list));
  xml::for_each_child(listed.root(), "Relationship", [&](xml::Node entry) {
    const std::string_view type = xml::attribute(entry, "Type");
    std::string target(xml::attribute(entry, "Target"));
    std::ranges::replace(target, '\\', '/');
    found[std::string(xml::attribute(entry, "Id"))] = {
        std::string(type.substr(type.rfind('/') + 1)),
        (folder / target).lexically_normal().relative_path().generic_string()};
  });
  return found;
}

std::optional<std::string> part_of_type(const std::map<std::string, Relationship>& relationships,
                                        std::string_view type) {
  for (const auto& [id, relationship] : relationships) {
    if (relationship.type == type) return relationship.part;
  }
  return std::nullopt;
}

class Workbook {
 public:
  struct Tab {
    std::string name;
    std::string part;
    bool has_cells = false;  ///< A chart has a tab of its own, too.
    bool is_hidden = false;
  };

  explicit Workbook(std::string_view bytes) : archive_(bytes) {
    if (archive_.has("content.xml")) refuse_kind("the .ods format");
    if (archive_.has("Index/Document.iwa")) refuse_kind("the format of Numbers");
    const std::string main =
        part_of_type(relationships_of(archive_, ""), "officeDocument").value_or("xl/workbook.xml");
    if (main.ends_with(".bin")) refuse_kind("the binary .xlsb format");
    if (!archive_.has(main)) refuse("this is a zip archive, but no workbook; unpack it first");
    relationships_ = relationships_of(archive_, main);
    const xml::Part book(archive_.unpack(main));
    if (!xml::is(book.root(), "workbook")) refuse("this is an Office document, but no workbook");
    if (xml::flag(xml::child(book.root(), "workbookPr"), "date1904")) epoch_ = Epoch::from_1904;
    awaits_calculation_ = xml::flag(xml::child(book.root(), "calcPr"), "fullCalcOnLoad");
    xml::for_each_child(xml::child(book.root(), "sheets"), "sheet", [&](xml::Node sheet) {
      const auto own = relationships_.find(std::string(xml::attribute(sheet, "id")));
      if (own == relationships_.end()) return;
      const std::string_view state = xml::attribute(sheet, "state");
      tabs_.push_back({xml::unescaped(xml::attribute(sheet, "name")), own->second.part,
                       own->second.type == "worksheet",
                       state == "hidden" || state == "veryHidden"});
    });
  }

  [[nodiscard]] const Tab& first_tab() const {
    const auto found = std::ranges::min_element(
        tabs_, {}, [](const Tab& tab) { return std::pair(!tab.has_cells, tab.is_hidden); });
    if (found == tabs_.end() || !found->has_cells) refuse("the workbook has no sheet of cells");
    return *found;
  }

  [[nodiscard]] const Tab& tab_named(const std::string& name) const {
    auto found = std::ranges::find(tabs_, name, &Tab::name);
    if (found == tabs_.end())
      found =
          std::ranges::find(tabs_, folded(name), [](const Tab& tab) { return folded(tab.name); });
    if (found != tabs_.end() && found->has_cells) return *found;
    refuse("{} {}; the workbook has {}",
           found == tabs_.end() ? "there is no sheet" : "there are no cells on the sheet",
           in_quotes(name), listed_sheets(nullptr));
  }

  [[nodiscard]] std::string listed_sheets(const Tab* but) const {
    constexpr std::size_t kListed = 20;
    std::vector<std::string> names;
    for (const Tab& tab : tabs_) {
      if (&tab == but || !tab.has_cells || names.size() == kListed) continue;
      names.push_back(in_quotes(tab.name) + (tab.is_hidden ? " (hidden)" : ""));
    }
    return fmt::format("{}", fmt::join(names, ", "));
  }

  [[nodiscard]] const std::vector<Tab>& tabs() const { return tabs_; }

  Sheet read(const Tab& tab) {
    const auto unpacked = [&](std::string_view type) -> std::optional<std::string> {
      const std::optional<std::string> part = part_of_type(relationships_, type);
      if (!part || !archive_.has(*part)) return std::nullopt;
      return archive_.unpack(*part);
    };
    return read_sheet({archive_.unpack(tab.part), unpacked("sharedStrings"), unpacked("styles"),
                       epoch_, awaits_calculation_});
  }

 private:
  Archive archive_;
  std::map<std::string, Relationship> relationships_;
  std::vector<Tab> tabs_;
  Epoch epoch_ = Epoch::from_1900;
  bool awaits_calculation_ = false;
};

}  // namespace

bool is_workbook(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with(kCompoundFile);
}

std::vector<std::string> sheet_names(std::string_view bytes) {
  if (bytes.starts_with(kCompoundFile)) refuse_compound_file(bytes);
  const Workbook workbook(bytes);
  std::vector<std::string> names;
  for (const bool is_hidden : {false, true}) {
    for (const Workbook::Tab& tab : workbook.tabs()) {
      if (tab.has_cells && tab.is_hidden == is_hidden) names.push_back(tab.name);
    }
  }
  return names;
}

void with_sheet(std::string_view bytes, const std::optional<std::string>& name,
                std::string_view key, const std::function<void(Sheet)>& take) {
  if (bytes.starts_with(kCompoundFile)) refuse_compound_file(bytes);
  Workbook workbook(bytes);
  const Workbook::Tab& tab = name ? workbook.tab_named(*name) : workbook.first_tab();
  try {
    Sheet sheet = workbook.read(tab);
    if (sheet.is_blank()) refuse("it is empty");
    take(std::move(sheet));
  } catch (const InputError& error) {
    const std::string others = name ? "" : workbook.listed_sheets(&tab);
    refuse("sheet {}: {}{}", in_quotes(tab.name), error.what(),
           others.empty() ? "" : fmt::format(". {} chooses another sheet: {}", key, others));
  }
}

}  // namespace gridtour::io
