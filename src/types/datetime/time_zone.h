// Time zones: those of the system's IANA database, and fixed offsets. Thread-safe and cheap to
// copy. Offsets are in seconds east of Greenwich.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "types/type.h"

namespace sw {

class TimeZone {
 public:
  explicit TimeZone(std::int64_t offset_s = 0) : offset_s_(offset_s) {}

  // Accepts, in any case, an IANA name, a common abbreviation, or a POSIX zone that has no daylight
  // rule. In those the sign is reversed: "UTC+3" is west of Greenwich.
  static std::optional<TimeZone> find(std::string_view name);
  // The same, but throws 22023.
  static TimeZone named(std::string_view name);
  static TimeZone of_session(const FormatContext& context);

  // What the TimeZone setting shows once it is set to `value`, or nullopt if that is no zone.
  // Here a plain number counts hours east.
  static std::optional<std::string> canonical_setting(std::string_view value);

  std::int64_t offset_at(std::int64_t timestamp) const;
  std::string abbreviation_at(std::int64_t timestamp) const;

  // These keep the infinities. A local time that is skipped or repeated is read as standard time.
  std::int64_t to_local(std::int64_t timestamp) const;
  std::int64_t to_utc(std::int64_t local) const;

 private:
  struct Rules;
  static const Rules* find_rules(std::string_view name);

  const Rules* rules_ = nullptr;
  std::int64_t offset_s_;
};

// "+02", "-03:30".
void append_zone_offset(std::int64_t offset_s, std::string& out);
// Removes a sign and hh, hhmm, hh:mm or hh:mm:ss from the front of `text`.
std::optional<std::int64_t> take_zone_offset(std::string_view& text);

}  // namespace sw
