// Numbers and dates as people write them, respelled as SQL reads them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sw {

// The two ways to read one spelling. In kFirst, the decimal mark is a point and the day comes
// before the month. In kSecond, the mark is a comma and the month comes first.
enum class Convention { kFirst, kSecond };

// "-1234.5" for "-1,234.5". Nullopt if it is not a number in this convention.
std::optional<std::string> respell_number(std::string_view text, Convention convention);

// "2024-03-05 10:30" for "5/3/2024 10:30". Nullopt unless it starts with a date in this convention.
// What follows the date is kept and not checked. A year of two digits is between 1970 and 2069.
std::optional<std::string> respell_date(std::string_view text, Convention convention);

// Whether the number is more likely a code, which must keep its spelling: 007, or +4930123.
bool looks_like_code(std::string_view number);
// Whether the date has a year of four digits, without which 1.2.10 could pass for one.
bool has_full_year(std::string_view date);

}  // namespace sw
