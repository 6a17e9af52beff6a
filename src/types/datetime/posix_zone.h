// A zone written as in the TZ variable: "CET-1CEST,M3.5.0,M10.5.0/3". The text counts hours west of
// Greenwich; the offsets here are in seconds east, as everywhere else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sw {

struct PosixZone {
  struct Season {
    std::string abbreviation;
    std::int64_t offset_s = 0;
  };

  // When in each year the clocks change.
  struct Change {
    enum class Form : std::uint8_t { kDayFromZero, kDayIgnoringLeapDay, kWeekdayOfMonth };

    Form form = Form::kWeekdayOfMonth;
    std::int64_t month = 0;
    // 5 is the last.
    std::int64_t week = 0;
    std::int64_t day = 0;
    // By the clocks before they change.
    std::int64_t time_s = 7200;

    std::int64_t date_in(std::int64_t year) const;
  };

  // Requires: `text` is in capitals.
  static std::optional<PosixZone> parse(std::string_view text);

  const Season& season_at(std::int64_t timestamp) const;
  // For a local time that is skipped or repeated, the offset that gives the later instant.
  std::int64_t offset_for_local(std::int64_t local) const;

  Season standard;
  std::optional<Season> daylight;
  // Text that gives no rule means the one of the United States.
  Change daylight_start{.month = 3, .week = 2};
  Change daylight_end{.month = 11, .week = 1};
};

}  // namespace sw
