// Ways to spell a number that the templates of dates and of numbers share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace sw {

// Requires: it is not negative.
inline std::string_view ordinal_suffix(std::int64_t number) {
  static constexpr std::string_view kSuffixes[] = {"th", "st", "nd", "rd"};
  return kSuffixes[number / 10 % 10 == 1 || number % 10 > 3 ? 0 : number % 10];
}

inline constexpr std::int64_t kMaxRomanNumber = 3999;

inline std::string roman_numeral(std::int64_t number) {
  static constexpr std::pair<int, std::string_view> kNumerals[] = {
      {1000, "M"}, {900, "CM"}, {500, "D"}, {400, "CD"}, {100, "C"}, {90, "XC"}, {50, "L"},
      {40, "XL"},  {10, "X"},   {9, "IX"},  {5, "V"},    {4, "IV"},  {1, "I"}};
  std::string out;
  for (const auto& [value, letters] : kNumerals) {
    for (; number >= value; number -= value) out += letters;
  }
  return out;
}

}  // namespace sw
