// Names that arrive inside a string, as in search_path and in 'schema.table'::regclass.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

// The names, unquoted or folded to lower case, and truncated. Nullopt if the list is malformed.
std::optional<std::vector<std::string>> split_identifiers(std::string_view list, char separator);

// The parts of `a.b.c`, as regclass and its kin read it. Throws 42602.
std::vector<std::string> split_dotted_name(std::string_view text, std::size_t max_parts);

}  // namespace sw
