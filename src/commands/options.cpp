#include "commands/options.h"

#include <set>
#include <string_view>

#include <fmt/core.h>

#include "base/sql_error.h"

namespace sw {

void refuse_repeated_options(const ast::OptionList& options) {
  std::set<std::string_view> seen;
  for (const ast::Option& option : options) {
    if (seen.insert(option.name).second) continue;
    throw SqlError(SqlState::kSyntaxError, "conflicting or redundant options").at(option.offset);
  }
}

std::int32_t connection_limit_of(const ast::Option& option) {
  const std::int64_t limit = option.as_integer();
  if (limit < -1 || limit > INT32_MAX) {
    throw SqlError(SqlState::kInvalidParameterValue,
                   fmt::format("invalid connection limit: {}", limit));
  }
  return static_cast<std::int32_t>(limit);
}

}  // namespace sw
