// Cuts the text of a jsonpath into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/sql_error.h"

namespace sw {

struct JsonPathToken {
  // A word is a key word, or a key that is not quoted.
  enum class Kind : std::uint8_t { kEnd, kSymbol, kWord, kString, kVariable, kNumber };

  Kind kind = Kind::kEnd;
  // Without quotes, escapes or a variable's dollar sign.
  std::string value;
  // As it was written.
  std::string_view text;
};

// Removes the first token from `rest`. Throws 42601 if it is malformed.
JsonPathToken take_json_path_token(std::string_view& rest);

// 42601. `near` is empty at the end of the text.
SqlError json_path_syntax_error(std::string_view near, std::string_view problem = "syntax error");

}  // namespace sw
