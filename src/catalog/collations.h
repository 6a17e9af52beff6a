// The collations that there are. They are in pg_catalog, and all sort by code point.
#pragma once

#include <string_view>

#include "base/ids.h"

namespace sw {

// PostgreSQL's numbers.
inline constexpr Oid kDefaultCollationOid = 100;
inline constexpr Oid kCCollationOid = 950;
inline constexpr Oid kPosixCollationOid = 951;

struct Collation {
  Oid oid;
  std::string_view name;
};

inline constexpr Collation kCollations[] = {
    {kDefaultCollationOid, "default"}, {kCCollationOid, "C"}, {kPosixCollationOid, "POSIX"}};

}  // namespace sw
