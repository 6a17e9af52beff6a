// Time zones: those of the system's IANA database, POSIX zones, abbreviations and fixed offsets.
// Thread-safe. Offsets are in seconds east of Greenwich.
//
// One word can be both an abbreviation and a zone: "MET" is always +01 as the first, and has
// daylight rules as the second. The TimeZone setting takes only zones; everything else prefers the
// abbreviation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/sql_error.h"
#include "types/datetime/posix_zone.h"
#include "types/datetime/zone_abbreviations.h"
#include "types/scalar/integer.h"
#include "types/type.h"

namespace sw {

class TimeZone {
 public:
  explicit TimeZone(std::int64_t offset_s = 0) : offset_s_(offset_s) {}
  // Throws 22023 if it needs a zone that the system lacks.
  explicit TimeZone(const ZoneAbbreviation& abbreviation);

  // An IANA name or a POSIX zone, in any case. In the latter the sign is reversed: "UTC+3" and "+3"
  // are west of Greenwich.
  static std::optional<TimeZone> find(std::string_view name);
  // The same or an abbreviation. Throws 22023.
  static TimeZone named(std::string_view name);
  static TimeZone of_session(const FormatContext& context);

  // What the TimeZone setting shows once it is set to `value`, or nullopt if that is no zone.
  // Here a plain number counts hours east, as does "INTERVAL '...'".
  static std::optional<std::string> canonical_setting(std::string_view value);

  // For an abbreviation such as MSK, the zone that uses it, with all of that zone's other offsets.
  TimeZone whole_zone() const;

  bool has_one_offset() const;
  std::int64_t offset_at(std::int64_t timestamp) const;
  std::int64_t offset_for_local(std::int64_t local) const;
  // True only for a zone of the IANA database.
  bool is_daylight_at(std::int64_t timestamp) const;
  // Requires: it is a session's zone.
  std::string abbreviation_at(std::int64_t timestamp) const;

  // These keep the infinities. A local time that is skipped or repeated is read as the later of the
  // two instants that it could mean. Only to_utc() checks that its result is in range.
  std::int64_t to_local(std::int64_t timestamp) const;
  std::int64_t to_utc(std::int64_t local) const;

 private:
  struct Rules;
  struct OffsetHistory;
  static const Rules* find_rules(std::string_view name);

  const Rules* rules_ = nullptr;
  // What an abbreviation has meant in rules_, which then does not give the offset itself.
  const OffsetHistory* history_ = nullptr;
  std::optional<PosixZone> posix_;
  // Applies if there is none of the above.
  std::int64_t offset_s_ = 0;
};

// 22023.
SqlError unknown_time_zone(std::string_view name);

// "+02", "-03:30".
void append_zone_offset(std::int64_t offset_s, std::string& out);

// A sign, then hh, hhmm, hh:mm or hh:mm:ss, east of Greenwich.
struct NumericZone {
  enum class Status : std::uint8_t { kValid, kMalformed, kOutOfRange };

  static NumericZone parse(std::string_view text);
  static NumericZone from_parts(int sign, Int128 hours, Int128 minutes, Int128 seconds = 0);

  Status status = Status::kValid;
  std::int64_t offset_s = 0;
};

}  // namespace sw
