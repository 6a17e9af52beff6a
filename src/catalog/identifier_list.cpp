#include "catalog/identifier_list.h"

#include "base/sql_error.h"
#include "catalog/entries/catalog_object.h"
#include "types/utf8.h"

namespace sw {
namespace {

bool is_list_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

void skip_list_blanks(std::string_view& text) {
  while (!text.empty() && is_list_blank(text.front())) text.remove_prefix(1);
}

std::optional<std::string> take_quoted_name(std::string_view& text) {
  std::string name;
  while (true) {
    const std::size_t close = text.find('"', 1);
    if (close == std::string_view::npos) return std::nullopt;
    name += text.substr(1, close - 1);
    text.remove_prefix(close + 1);
    if (!text.starts_with('"')) return name;
    name += '"';
  }
}

std::optional<std::string> take_bare_name(std::string_view& text, char separator) {
  std::string name;
  for (; !text.empty() && text.front() != separator && !is_list_blank(text.front());
       text.remove_prefix(1)) {
    const char c = text.front();
    name += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  if (name.empty()) return std::nullopt;
  return name;
}

}  // namespace

std::optional<std::vector<std::string>> split_identifiers(std::string_view list, char separator) {
  std::vector<std::string> names;
  skip_list_blanks(list);
  if (list.empty()) return names;
  while (true) {
    const std::optional<std::string> name =
        list.starts_with('"') ? take_quoted_name(list) : take_bare_name(list, separator);
    if (!name) return std::nullopt;
    names.emplace_back(utf8_clip(*name, kMaxNameBytes));
    skip_list_blanks(list);
    if (list.empty()) return names;
    if (list.front() != separator) return std::nullopt;
    list.remove_prefix(1);
    skip_list_blanks(list);
  }
}

std::vector<std::string> split_dotted_name(std::string_view text, std::size_t max_parts) {
  auto parts = split_identifiers(text, '.');
  if (!parts || parts->empty() || parts->size() > max_parts) {
    throw SqlError(SqlState::kInvalidName, "invalid name syntax");
  }
  return std::move(*parts);
}

}  // namespace sw
