// Reading and writing the values of settings, with PostgreSQL's spellings and units.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/sql_error.h"

namespace sw {

// What a bare number counts.
enum class SettingUnit { kNone, kKilobytes, kPages, kMegabytes, kMilliseconds, kSeconds };

std::string_view unit_name(SettingUnit unit);
// In bytes or milliseconds.
std::int64_t unit_size(SettingUnit unit);

// The nearest whole number of `unit`, or nullopt if the text is not a quantity of that kind.
std::optional<std::int64_t> parse_quantity(std::string_view text, SettingUnit unit);
// Writes `count` of `unit` in the largest unit that divides it.
std::string format_quantity(std::int64_t count, SettingUnit unit);

std::optional<bool> parse_switch(std::string_view text);

// ASCII letters only.
std::string lower_case(std::string_view text);

SqlError invalid_setting_value(std::string_view name, std::string_view text);

}  // namespace sw
