#pragma once

#include <string>
#include <string_view>

namespace sw {

// What a user would call a node type, field or enumerator of PostgreSQL's parse tree, fit to
// precede "is not supported".
std::string feature_name(std::string_view raw_name);

}  // namespace sw
