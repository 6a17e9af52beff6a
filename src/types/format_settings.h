// The settings that decide how values are read from text and written as text.
#pragma once

#include <cstdint>
#include <string>

namespace sw {

enum class DateStyle : std::uint8_t { kIso, kSql, kPostgres, kGerman };
// What the numbers in 01/02/03 mean.
enum class DateOrder : std::uint8_t { kMonthFirst, kDayFirst, kYearFirst };
enum class IntervalStyle : std::uint8_t { kPostgres, kPostgresVerbose, kSqlStandard, kIso8601 };

struct FormatSettings {
  std::string default_text_search_config = "pg_catalog.english";
  std::string time_zone = "UTC";
  DateStyle date_style = DateStyle::kIso;
  DateOrder date_order = DateOrder::kMonthFirst;
  IntervalStyle interval_style = IntervalStyle::kPostgres;
  std::int64_t extra_float_digits = 1;
};

}  // namespace sw
