// What the templates of dates and of numbers share: keywords, and the text between them.
#pragma once

#include <string_view>
#include <vector>

namespace sw {

// Removes `keyword`, which is given in capitals, if `text` starts with it in capitals or in small
// letters.
bool take_template_keyword(std::string_view& text, std::string_view keyword);

// Removes one character, or a string in double quotes, and returns the characters that it means.
// Requires: `text` is not empty.
std::vector<std::string_view> take_template_literal(std::string_view& text);

// Removes one character, if there is one, or the rest of one whose start has been removed.
std::string_view take_template_character(std::string_view& text);

}  // namespace sw
