// Names that arrive inside a string, as in search_path and in 'schema.table'::regclass.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

// The names, unquoted or folded to lower case, and truncated. Nullopt if the list is malformed.
std::optional<std::vector<std::string>> split_identifiers(std::string_view list, char separator);

}  // namespace sw
