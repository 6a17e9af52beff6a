#include "engine/access/password_redaction.h"

#include <algorithm>

#include "engine/settings/setting_text.h"
#include "parser/lexer.h"

namespace sw {
namespace {

constexpr std::string_view kLowerCaseLetters = "abcdefghijklmnopqrstuvwxyz_";

// A string of any kind, or a comment that may precede one.
bool may_start_with_string(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\f\v"), text.size()));
  const Token token = Lexer(text).next();
  const bool follows_comment = token.text.data() != text.data();
  return follows_comment || token.is_string() || token.kind == Token::Kind::kUnterminated ||
         token.text.starts_with('$');
}

}  // namespace

std::string without_passwords(std::string_view statement) {
  const std::string lowered = lower_case(statement);
  const std::string_view text = lowered;
  bool concerns_role = false;
  std::string_view previous;
  for (std::size_t begin = text.find_first_of(kLowerCaseLetters);
       begin != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_not_of(kLowerCaseLetters, begin), text.size());
    const std::string_view word = text.substr(begin, end - begin);
    if (word == "password" && (concerns_role || may_start_with_string(text.substr(end)))) {
      return std::string(statement.substr(0, end)) + " <redacted>";
    }
    concerns_role |= (previous == "create" || previous == "alter") &&
                     (word == "role" || word == "user" || word == "group");
    previous = word;
    begin = text.find_first_of(kLowerCaseLetters, end);
  }
  return std::string(statement);
}

}  // namespace sw
