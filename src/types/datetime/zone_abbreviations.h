// The abbreviations of zones that PostgreSQL accepts by default, with the meanings that it gives
// them. Many are ambiguous in the world at large: here IST is Israel's and CST is America's.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

namespace sw {

struct ZoneAbbreviation {
  // In small letters.
  std::string_view name;
  std::int64_t offset_s = 0;
  bool is_daylight = false;
  // If its offset has changed over the years, the IANA zone whose history decides it.
  std::string_view zone;
};

// By name.
const std::map<std::string_view, ZoneAbbreviation>& zone_abbreviations();

// Requires: `name` is in small letters. Null if there is none.
const ZoneAbbreviation* find_zone_abbreviation(std::string_view name);

}  // namespace sw
