// Numbers and dates as people write them, respelled as SQL reads them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sw {

// The ways to read one spelling. In kFirst, the decimal mark is a point and the day comes before
// the month. In kSecond, the mark is a comma and the month comes first. kYearFirst is for dates
// only.
enum class Convention { kFirst, kSecond, kYearFirst };

// A number's text, less what a spreadsheet's format has put around it.
struct Amount {
  std::string number;
  // Such as "$". Empty if there is none.
  std::string_view currency;
};

// "12.5" for "１２．５", as an East Asian keyboard types it. Nullopt if it has no full-width digit.
std::optional<std::string> narrow_full_width(std::string_view text);

// "-1,200.00" and "$" for "($1,200.00)", "-$1,200.00" or "$1,200.00-". It does not check the
// digits.
Amount split_amount(std::string_view text);

// "-1234.5" for "-1,234.5". Nullopt if it is not a number in this convention.
std::optional<std::string> respell_number(std::string_view text, Convention convention);

// "2024-03-05 10:30" for "5/3/2024 10:30". Nullopt unless it starts with a date in this convention.
// What follows the date is kept and not checked. A year of two digits is one of the hundred from
// `first_year` on.
std::optional<std::string> respell_date(std::string_view text, Convention convention,
                                        int first_year = 2000);

// Whether the number is more likely a code, which must keep its spelling: 007, or +4930123.
bool looks_like_code(std::string_view number);
// Whether it is spelled as only a quantity would be, and not as the list 101,102 is.
bool looks_like_quantity(std::string_view number);
// Whether the date is more likely a version: 1.2.10.
bool looks_like_version(std::string_view date);
// Whether the date has a year of four digits.
bool has_full_year(std::string_view date);
// Whether anyone would write a date this way with a short year first: 24-03-05, but not 24.03.05.
bool may_start_with_short_year(std::string_view date);
// Whether the date's spelling leaves open which part is which: 03 04 2024, 010203 or Tue 5 Mar 24.
bool leaves_order_open(std::string_view date);

}  // namespace sw
