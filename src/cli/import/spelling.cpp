#include "cli/import/spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <utility>

#include <utf8proc.h>

#include "types/conversion.h"
#include "types/utf8.h"

namespace sw {
namespace {

bool take_spelling(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Beside the convention's own, an apostrophe and the no-break spaces.
bool take_group_mark(std::string_view& text, char mark) {
  return take_char(text, mark) || take_char(text, '\'') || take_spelling(text, "\u00A0") ||
         take_spelling(text, "\u202F");
}

// Zero if it is not one.
unsigned month_of_name(std::string_view name) {
  constexpr std::array<std::string_view, 12> kMonths{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  for (unsigned i = 0; name.size() >= 3 && i < kMonths.size(); ++i) {
    if (equals_ignoring_case(name, kMonths[i].substr(0, name.size()))) return i + 1;
  }
  return 0;
}

unsigned number_of_digits(std::string_view digits) {
  unsigned number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

struct WrittenDate {
  // Each is digits or letters.
  std::array<std::string_view, 3> parts;
  std::string_view rest;
};

std::optional<WrittenDate> split_written_date(std::string_view text) {
  const auto is_mark = [](char c) {
    return std::string_view("/.-, ").find(c) != std::string::npos;
  };
  WrittenDate date;
  std::array<std::string_view, 2> marks;
  bool has_name = false;
  for (std::size_t i = 0; i < date.parts.size(); ++i) {
    if (i > 0) marks[i - 1] = take_while(text, is_mark);
    const bool is_name = i < 2 && !text.empty() && is_letter(text.front());
    has_name = has_name || is_name;
    date.parts[i] = take_while(text, is_name ? is_letter : is_digit);
    if (date.parts[i].empty()) return std::nullopt;
  }
  const bool has_plain_marks =
      marks[0] == marks[1] && (marks[0] == "/" || marks[0] == "." || marks[0] == "-");
  if (!has_name && !has_plain_marks) return std::nullopt;
  date.rest = text;
  return date;
}

// Removes a currency sign from either end, with the spaces that part it from the rest.
std::string_view take_currency(std::string_view& text) {
  const auto is_currency = [](std::string_view character) {
    const auto code = static_cast<utf8proc_int32_t>(take_code_point(character));
    return utf8proc_category(code) == UTF8PROC_CATEGORY_SC;
  };
  if (text.empty()) return {};
  std::size_t last = text.size() - 1;
  while (last > 0 && is_utf8_continuation(text[last])) --last;

  std::string_view sign = text.substr(0, utf8_char_size(text.front()));
  if (is_currency(sign)) {
    text.remove_prefix(sign.size());
    take_spelling(text, "\u00A0");
  } else if (sign = text.substr(last); is_currency(sign)) {
    text.remove_suffix(sign.size());
    if (text.ends_with("\u00A0")) text.remove_suffix(2);
  } else {
    return {};
  }
  text = trim_spaces(text);
  return sign;
}

}  // namespace

std::optional<std::string> narrow_full_width(std::string_view text) {
  if (text.find("\xEF\xBC") == std::string_view::npos) return std::nullopt;
  std::string narrow;
  bool has_digit = false;
  while (!text.empty()) {
    char32_t code = take_code_point(text);
    has_digit = has_digit || (code >= U'０' && code <= U'９');
    if (code >= U'！' && code <= U'～') code -= U'！' - U'!';
    append_code_point(code, narrow);
  }
  return has_digit ? std::optional(narrow) : std::nullopt;
}

Amount split_amount(std::string_view text) {
  std::string_view rest = text;
  const bool has_minus = take_char(rest, '-') || take_spelling(rest, "\u2212");
  std::string_view currency = take_currency(rest);
  const bool has_brackets = !has_minus && rest.starts_with('(') && rest.ends_with(')');
  if (has_brackets) rest = rest.substr(1, rest.size() - 2);
  if (has_brackets && currency.empty()) currency = take_currency(rest);
  const bool has_late_minus = !has_minus && !has_brackets && rest.ends_with('-');
  if (has_late_minus) rest.remove_suffix(1);
  // (2) may as well be a footnote, and 2- a grade.
  if (currency.empty() && rest.find_first_of(".,") == std::string_view::npos)
    return {std::string(text)};
  const bool is_negative = has_minus || has_brackets || has_late_minus;
  return {std::string(is_negative ? "-" : "").append(rest), currency};
}

std::optional<std::string> respell_number(std::string_view text, Convention convention) {
  const auto [decimal_mark, group_mark] =
      convention == Convention::kFirst ? std::pair('.', ',') : std::pair(',', '.');
  const std::string_view whole = text;
  std::string number = take_spelling(text, "\u2212") || take_minus(text) ? "-" : "";

  const std::string_view first_group = take_while(text, is_digit);
  number += first_group;
  const bool may_have_groups =
      !first_group.empty() && first_group.size() <= 3 && first_group.front() != '0';
  while (may_have_groups && take_group_mark(text, group_mark)) {
    const std::string_view group = take_while(text, is_digit);
    if (group.size() != 3) return std::nullopt;
    number += group;
  }

  if (take_char(text, decimal_mark)) {
    const std::string_view fraction = take_while(text, is_digit);
    if (fraction.empty()) return std::nullopt;
    number.append(".").append(fraction);
  } else if (first_group.empty() || std::ranges::count(whole, '.') == 3) {
    // With three points, it is an IP address.
    return std::nullopt;
  }

  if (take_char(text, 'e') || take_char(text, 'E')) {
    number += take_minus(text) ? "e-" : "e";
    const std::string_view exponent = take_while(text, is_digit);
    if (exponent.empty() || exponent.size() > 3) return std::nullopt;
    number += exponent;
  }
  return text.empty() ? std::optional(number) : std::nullopt;
}

std::optional<std::string> respell_date(std::string_view text, Convention convention,
                                        int first_year) {
  const std::optional<WrittenDate> date = split_written_date(text);
  if (!date) return std::nullopt;
  auto [day, month, year] = date->parts;
  if (is_digit(day.front()) && (day.size() == 4 || convention == Convention::kYearFirst)) {
    std::swap(day, year);
  } else if (is_letter(day.front()) ||
             (convention == Convention::kSecond && is_digit(month.front()))) {
    std::swap(day, month);
  }

  const bool is_named = is_letter(month.front());
  if (day.size() > 2 || (!is_named && month.size() > 2) || (year.size() != 2 && year.size() != 4)) {
    return std::nullopt;
  }
  const unsigned day_number = number_of_digits(day);
  const unsigned month_number = is_named ? month_of_name(month) : number_of_digits(month);
  auto year_number = static_cast<int>(number_of_digits(year));
  if (year.size() == 2) year_number = first_year + (year_number + 100 - first_year % 100) % 100;
  if (!(std::chrono::year(year_number) / std::chrono::month(month_number) /
        std::chrono::day(day_number))
           .ok()) {
    return std::nullopt;
  }
  return fmt::format("{:04}-{:02}-{:02}{}", year_number, month_number, day_number, date->rest);
}

bool looks_like_code(std::string_view number) {
  const bool has_plus = take_char(number, '+');
  take_char(number, '-');
  const std::string_view digits = take_while(number, is_digit);
  if (digits.size() > 1 && digits.front() == '0') return true;
  // A telephone number, or a name such as 12E4.
  if (has_plus && digits.size() > 6 && number.empty()) return true;
  return number.size() > 1 && to_lower(number[0]) == 'e' && is_digit(number[1]);
}

bool looks_like_quantity(std::string_view number) {
  // The members of a list are seldom negative or fractions, and have no leading zero.
  const bool has_comma = number.find(',') != std::string_view::npos;
  return number.starts_with('-') || number.find('.') != std::string_view::npos ||
         (has_comma && (number.starts_with('0') || number.find(",0") != std::string_view::npos));
}

bool looks_like_version(std::string_view date) {
  const std::optional<WrittenDate> split = split_written_date(date);
  if (!split || has_full_year(date) || !split->rest.empty()) return false;
  return std::ranges::count(date, '.') == 2 && date.size() < std::string_view("01.02.10").size();
}

bool may_start_with_short_year(std::string_view date) {
  return date.size() >= 8 && (date[2] == '-' || date[2] == '/') && date[5] == date[2];
}

bool leaves_order_open(std::string_view date) {
  std::optional<bool> starts_with_year;
  bool has_year = false;
  bool has_month_name = false;
  while (!date.empty()) {
    if (const std::size_t digits = take_while(date, is_digit).size(); digits > 0) {
      // Eight are yyyymmdd, since no month is 19 or 20.
      const bool is_year = digits == 4 || digits == 8 || (digits > 4 && date.starts_with('-'));
      has_year = has_year || is_year;
      if (!starts_with_year) starts_with_year = is_year;
    } else if (const std::string_view word = take_while(date, is_letter); !word.empty()) {
      has_month_name = has_month_name || month_of_name(word) != 0;
    } else {
      date.remove_prefix(1);
    }
  }
  return starts_with_year == false && !(has_year && has_month_name);
}

bool has_full_year(std::string_view date) {
  const std::optional<WrittenDate> split = split_written_date(date);
  if (!split) return false;
  const auto& [first, second, third] = split->parts;
  return third.size() == 4 || (first.size() == 4 && is_digit(first.front()));
}

}  // namespace sw
