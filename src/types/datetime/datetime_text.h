// Writes dates, timestamps and intervals in the styles that DateStyle and IntervalStyle name.
// Nothing here takes an infinity.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "types/datetime/interval.h"

namespace sw {

void append_date_text(std::int64_t date, const FormatSettings& settings, std::string& out);
// `zone` is null for a timestamp without one.
void append_timestamp_text(std::int64_t timestamp, const TimeZone* zone,
                           const FormatSettings& settings, std::string& out);
void append_interval_text(const Interval& interval, IntervalStyle style, std::string& out);

// The forms of XML Schema, which JSON uses whatever the style: "2024-01-31T04:05:06+02:00".
void append_xsd_time(std::int64_t time_us, std::optional<std::int64_t> offset_s, std::string& out);
void append_xsd_timestamp(std::int64_t local, std::optional<std::int64_t> offset_s,
                          std::string& out);

}  // namespace sw
