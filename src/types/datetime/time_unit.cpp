#include "types/datetime/time_unit.h"

#include <unordered_map>

#include "types/conversion.h"
#include "types/datetime/calendar.h"

namespace sw {
namespace {

struct TimeUnitFacts {
  TimeUnit unit;
  std::string_view spellings;
  std::int64_t microseconds = 0;
  std::int64_t days = 0;
  std::int64_t months = 0;
};

// In the order of TimeUnit.
constexpr TimeUnitFacts kTimeUnits[] = {
    {TimeUnit::kMicrosecond, "microsecond microseconds us usec usecs usecond useconds", 1},
    {TimeUnit::kMillisecond, "millisecond milliseconds ms msec msecs msecond mseconds", 1000},
    {TimeUnit::kSecond, "second seconds s sec secs", kUsPerSecond},
    {TimeUnit::kMinute, "minute minutes m min mins", kUsPerMinute},
    {TimeUnit::kHour, "hour hours h hr hrs", kUsPerHour},
    {TimeUnit::kDay, "day days d", 0, 1},
    {TimeUnit::kWeek, "week weeks w", 0, 7},
    {TimeUnit::kMonth, "month months mon mons", 0, 0, 1},
    {TimeUnit::kQuarter, "quarter qtr", 0, 0, 3},
    {TimeUnit::kYear, "year years y yr yrs", 0, 0, 12},
    {TimeUnit::kDecade, "decade decades dec decs", 0, 0, 120},
    {TimeUnit::kCentury, "century centuries c cent", 0, 0, 1200},
    {TimeUnit::kMillennium, "millennium millenniums millennia mil mils", 0, 0, 12000},
    {TimeUnit::kDayOfWeek, "dow"},
    {TimeUnit::kDayOfYear, "doy"},
    {TimeUnit::kIsoDayOfWeek, "isodow"},
    {TimeUnit::kIsoYear, "isoyear"},
    {TimeUnit::kJulian, "julian j jd"},
    {TimeUnit::kEpoch, "epoch"},
    {TimeUnit::kZone, "timezone"},
    {TimeUnit::kZoneHour, "timezone_hour"},
    {TimeUnit::kZoneMinute, "timezone_minute"},
};

}  // namespace

std::optional<TimeUnit> find_time_unit(std::string_view name) {
  static constexpr std::size_t kSignificantLetters = 10;
  static const auto by_spelling = [] {
    std::unordered_map<std::string_view, TimeUnit> units;
    for (const TimeUnitFacts& facts : kTimeUnits) {
      for (std::string_view rest = facts.spellings; !rest.empty(); skip_spaces(rest)) {
        const std::string_view spelling = take_while(rest, [](char c) { return c != ' '; });
        units.emplace(spelling.substr(0, kSignificantLetters), facts.unit);
      }
    }
    return units;
  }();
  const auto found = by_spelling.find(to_lower(name.substr(0, kSignificantLetters)));
  if (found == by_spelling.end()) return std::nullopt;
  return found->second;
}

std::int64_t microseconds_in(TimeUnit unit) {
  return kTimeUnits[static_cast<int>(unit)].microseconds;
}

std::int64_t days_in(TimeUnit unit) { return kTimeUnits[static_cast<int>(unit)].days; }

std::int64_t months_in(TimeUnit unit) { return kTimeUnits[static_cast<int>(unit)].months; }

}  // namespace sw
