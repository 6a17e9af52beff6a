#include "engine/access/password_redaction.h"

#include <algorithm>
#include <array>

#include "engine/settings/setting_text.h"

namespace sw {
namespace {

constexpr std::string_view kLowerCaseLetters = "abcdefghijklmnopqrstuvwxyz_";

// A string of any kind, or a comment that may precede one.
bool may_start_with_string(std::string_view text) {
  constexpr std::array<std::string_view, 7> kOpenings{"'", "e'", "n'", "u&", "$", "/*", "--"};
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\f\v"), text.size()));
  return std::ranges::any_of(kOpenings, [&](auto opening) { return text.starts_with(opening); });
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
