#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/sql_error.h"
#include "parser/ast/names.h"

namespace sw::ast {

bool Option::as_bool() const {
  std::string word = value.value_or(list.empty() ? "true" : "");
  std::ranges::transform(word, word.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  if (word == "true" || word == "on" || word == "1") return true;
  if (word == "false" || word == "off" || word == "0") return false;
  throw SqlError(SqlState::kSyntaxError, fmt::format("{} requires a Boolean value", name));
}

std::int64_t Option::as_integer() const {
  if (value) {
    const char* const end = value->data() + value->size();
    std::int64_t result = 0;
    const auto [stop, error] = std::from_chars(value->data(), end, result);
    if (error == std::errc() && stop == end) return result;
    if (error == std::errc::result_out_of_range) {
      throw SqlError(SqlState::kNumericValueOutOfRange,
                     fmt::format("value \"{}\" is out of range for type bigint", *value));
    }
  }
  throw SqlError(SqlState::kSyntaxError, fmt::format("{} requires an integer value", name));
}

const std::string& Option::as_string() const {
  if (!value) throw SqlError(SqlState::kSyntaxError, fmt::format("{} requires a parameter", name));
  return *value;
}

}  // namespace sw::ast
