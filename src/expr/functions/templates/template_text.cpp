#include "expr/functions/templates/template_text.h"

#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {

bool take_template_keyword(std::string_view& text, std::string_view keyword) {
  if (text.empty() || to_upper(text[0]) != keyword[0]) return false;
  if (!text.starts_with(keyword) && !text.starts_with(to_lower(keyword))) return false;
  text.remove_prefix(keyword.size());
  return true;
}

std::vector<std::string_view> take_template_literal(std::string_view& text) {
  if (!take_char(text, '"')) {
    if (text.starts_with("\\\"")) text.remove_prefix(1);
    return {take_template_character(text)};
  }
  std::vector<std::string_view> characters;
  while (!text.empty() && !take_char(text, '"')) {
    if (text.size() > 1) take_char(text, '\\');
    characters.push_back(take_template_character(text));
  }
  return characters;
}

std::string_view take_template_character(std::string_view& text) {
  const std::string_view character = text.substr(0, text.empty() ? 0 : utf8_char_size(text[0]));
  text.remove_prefix(character.size());
  return character;
}

}  // namespace sw
