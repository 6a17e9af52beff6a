// The extensions that CREATE EXTENSION accepts, because what they add to PostgreSQL is built in.
#pragma once

#include <string_view>

namespace sw {

struct BuiltinExtension {
  std::string_view name;
  // The one that comes with PostgreSQL 15.
  std::string_view version;
  std::string_view access_method;
};

inline constexpr BuiltinExtension kBuiltinExtensions[] = {
    {"btree_gin", "1.3", "gin"}, {"btree_gist", "1.7", "gist"}, {"pg_trgm", "1.6", "gin"}};

}  // namespace sw
