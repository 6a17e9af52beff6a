// The keywords of the grammar, as libpg_query lists them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace sw {

struct Keyword {
  // Where it may stand as a name. The order is the library's.
  enum class Category : std::uint8_t { kUnreserved, kColumnName, kTypeOrFunctionName, kReserved };

  std::string_view word;
  Category category = Category::kUnreserved;
};

// In lower case and in alphabetical order.
std::vector<Keyword> grammar_keywords();

}  // namespace sw
