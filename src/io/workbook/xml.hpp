// A workbook's XML, through pugixml. Names are compared without their prefixes, and namespaces not
// at all, so that strict and transitional files read alike.
#pragma once

#include <pugixml.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace gridtour::io::xml {

using Node = pugi::xml_node;

bool is(Node node, std::string_view name);
/// The first of that name. Null nodes have null children.
Node child(Node node, std::string_view name);
/// Empty if there is none.
std::string_view attribute(Node node, std::string_view name);
bool flag(Node node, std::string_view name);

template <class Take>
void for_each_child(Node node, std::string_view name, Take&& take) {
  for (Node each = node.first_child(); each; each = each.next_sibling()) {
    if (is(each, name)) take(each);
  }
}

/// An element's text, with each _xHHHH_ as its letter.
std::string text(Node node);
/// The same for a string item, whose runs are joined. Phonetic guides are no part of it.
std::string rich_text(Node item);
std::string unescaped(std::string_view text);

class Part {
 public:
  explicit Part(std::string bytes);
  /// Gives `take` each element `item` in the element `list`, and keeps only the rest. They are
  /// parsed a few at a time, since a tree takes many times the memory of its text.
  Part(std::string bytes, std::string_view list, std::string_view item,
       const std::function<void(Node)>& take);

  [[nodiscard]] Node root() const { return tree_.document_element(); }

 private:
  std::string bytes_;
  pugi::xml_document tree_;
};

}  // namespace gridtour::io::xml
