#pragma once

#include <string>
#include <string_view>

namespace sw {

// Turns the pattern of SIMILAR TO into a regular expression. What is marked off by escaped quotes
// becomes its only group. The escape is one character, or none.
std::string similar_to_regex(std::string_view pattern, std::string_view escape);

}  // namespace sw
