// The time zones and their abbreviations, as they stand at the moment of the scan.
#include "base/clock.h"
#include "system_views/relations/relations.h"
#include "types/conversion.h"
#include "types/datetime/interval.h"
#include "types/datetime/zone_files.h"

namespace sw {
namespace {

Value utc_offset(std::int64_t offset_s, SystemRows& rows) {
  return Interval{.time_us = offset_s * kUsPerSecond}.to_value(rows.arena());
}

void produce_zone_names(SystemRows& rows) {
  const absl::Time now = absl::FromUnixMicros(wall_clock_us());
  for (const std::string& name : list_zone_files()) {
    const std::optional<absl::TimeZone> zone = load_zone_file(name);
    if (!zone) continue;
    const absl::TimeZone::CivilInfo info = zone->At(now);
    rows.add({{"name", name},
              {"abbrev", std::string_view(info.zone_abbr)},
              {"utc_offset", utc_offset(info.offset, rows)},
              {"is_dst", info.is_dst}});
  }
}

void produce_zone_abbreviations(SystemRows& rows) {
  const std::int64_t now = timestamp_from_unix_us(wall_clock_us());
  for (const auto& [name, abbreviation] : zone_abbreviations()) {
    if (!abbreviation.zone.empty() && !TimeZone::find(abbreviation.zone)) continue;
    const TimeZone zone(abbreviation);
    std::string capitals(name);
    std::ranges::transform(capitals, capitals.begin(), to_upper);
    rows.add({{"abbrev", capitals},
              {"utc_offset", utc_offset(zone.offset_at(now), rows)},
              {"is_dst", abbreviation.is_daylight || zone.is_daylight_at(now)}});
  }
}

}  // namespace

std::vector<SystemRelation> time_zone_views() {
  return {
      {kNoOid, "pg_timezone_abbrevs", "abbrev text, utc_offset interval, is_dst bool",
       produce_zone_abbreviations},
      {kNoOid, "pg_timezone_names", "name text, abbrev text, utc_offset interval, is_dst bool",
       produce_zone_names},
  };
}

}  // namespace sw
