// What the lexer's tokens stand for. `offset` is where the token starts, for errors to point at.
//
// The token of a U&'...' or U&"..." may be extended to include its UESCAPE clause.
#pragma once

#include <string>
#include <string_view>

#include "base/sql_error.h"
#include "parser/lexer.h"

namespace sw {

// A word in lower case or a quoted name as it is, cut to the length of a name.
std::string name_value(const Token& token, int offset);
std::string string_value(const Token& token, int offset);
// In decimal, without underscores. Throws 22003 for an integer that no numeric could hold.
std::string number_value(const Token& token);

bool has_unicode_prefix(const Token& token);

// 42601: `problem` at or near the token. A faulty token reports its own problem instead.
SqlError error_near(const Token& token, int offset, std::string_view problem);

}  // namespace sw
