#include "types/datetime/datetime_tokens.h"

#include <map>
#include <string>

#include "types/conversion.h"
#include "types/datetime/calendar.h"
#include "types/datetime/time_unit.h"

namespace sw {
namespace {

using DateTimeTokenKind = DateTimeToken::Kind;

bool starts_with_any(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text[0]) != std::string_view::npos;
}

bool starts_with_digit(std::string_view text) { return !text.empty() && is_digit(text[0]); }

void skip_digits_and(std::string_view& text, std::string_view others) {
  while (starts_with_digit(text) || starts_with_any(text, others)) text.remove_prefix(1);
}

void skip_alphanumerics_and(std::string_view& text, std::string_view others) {
  do {
    skip_digits_and(text, others);
  } while (!take_while(text, is_letter).empty());
}

DateTimeTokenKind skip_token_from_digit(std::string_view& text) {
  take_while(text, is_digit);
  if (text.starts_with(':')) {
    skip_digits_and(text, ":.");
    return DateTimeTokenKind::kClock;
  }
  if (!starts_with_any(text, "-/.")) return DateTimeTokenKind::kNumber;

  const std::string_view joint = text.substr(0, 1);
  text.remove_prefix(1);
  if (take_while(text, is_digit).empty()) {
    skip_alphanumerics_and(text, joint);
  } else if (text.starts_with(joint)) {
    skip_digits_and(text, joint);
  } else if (joint == ".") {
    return DateTimeTokenKind::kNumber;
  }
  return DateTimeTokenKind::kJoined;
}

DateTimeTokenKind skip_token_from_letter(std::string_view& text) {
  const std::string_view word = take_while(text, is_letter);
  // "t0405" is a word and a number, but "est5edt" is one name.
  const bool may_go_on = starts_with_digit(text) || text.starts_with('+');
  if (!starts_with_any(text, "-/.") && (!may_go_on || find_datetime_word(to_lower(word)))) {
    return DateTimeTokenKind::kWord;
  }
  skip_alphanumerics_and(text, "+-/_.:");
  return DateTimeTokenKind::kJoined;
}

std::optional<DateTimeTokenKind> skip_token(std::string_view& text) {
  if (is_digit(text[0])) return skip_token_from_digit(text);
  if (is_letter(text[0])) return skip_token_from_letter(text);
  if (take_char(text, '.')) {
    take_while(text, is_digit);
    return DateTimeTokenKind::kNumber;
  }
  if (!take_char(text, '+') && !take_char(text, '-')) return std::nullopt;
  skip_spaces(text);
  if (!take_while(text, is_letter).empty()) return DateTimeTokenKind::kWord;
  if (!starts_with_digit(text)) return std::nullopt;
  skip_digits_and(text, ":.-");
  return DateTimeTokenKind::kSigned;
}

// Spaces, and the punctuation that starts no token.
bool is_between_tokens(char c) {
  if (is_digit(c) || is_letter(c) || c == '.' || c == '+' || c == '-') return false;
  return is_space(c) || (c > ' ' && c <= '~');
}

}  // namespace

bool DateTimeTokens::split(std::string_view text) {
  for (take_while(text, is_between_tokens); !text.empty(); take_while(text, is_between_tokens)) {
    const std::string_view start = text;
    const std::optional<DateTimeTokenKind> kind = skip_token(text);
    if (!kind || !add(*kind, start.substr(0, start.size() - text.size()))) return false;
  }
  return true;
}

bool DateTimeTokens::add(DateTimeToken::Kind kind, std::string_view text) {
  if (count_ == tokens_.size() || text.size() > letters_.size() - letter_count_) return false;
  const std::size_t start = letter_count_;
  for (const char c : text) {
    if (!is_space(c)) letters_[letter_count_++] = to_lower(c);
  }
  tokens_[count_++] = {kind, {letters_.data() + start, letter_count_ - start}};
  return true;
}

std::optional<DateTimeWord> find_datetime_word(std::string_view word) {
  static const auto words = [] {
    using enum DateTimeWord::Kind;
    const auto label = [](TimeUnit unit) { return DateTimeWord{kLabel, static_cast<int>(unit)}; };
    std::map<std::string, DateTimeWord, std::less<>> all = {
        {"sept", {kMonth, 9}},
        {"tues", {kWeekday}},
        {"weds", {kWeekday}},
        {"thur", {kWeekday}},
        {"thurs", {kWeekday}},
        {"am", {kMeridiem, 0}},
        {"pm", {kMeridiem, 12}},
        {"ad", {kEra, 0}},
        {"bc", {kEra, 1}},
        {"yesterday", {kRelativeDay, -1}},
        {"today", {kRelativeDay, 0}},
        {"tomorrow", {kRelativeDay, 1}},
        {"infinity", {kInfinity, 1}},
        {"-infinity", {kInfinity, -1}},
        {"epoch", {kEpoch}},
        {"now", {kNow}},
        {"allballs", {kMidnightUtc}},
        {"dst", {kDaylight}},
        {"t", {kTimeFollows}},
        {"at", {kNoise}},
        {"on", {kNoise}},
        {"j", label(TimeUnit::kJulian)},
        {"jd", label(TimeUnit::kJulian)},
        {"julian", label(TimeUnit::kJulian)},
        {"y", label(TimeUnit::kYear)},
        {"m", label(TimeUnit::kMonth)},
        {"d", label(TimeUnit::kDay)},
        {"h", label(TimeUnit::kHour)},
        {"mm", label(TimeUnit::kMinute)},
        {"s", label(TimeUnit::kSecond)},
    };
    const auto add_name = [&](std::string_view name, DateTimeWord meaning) {
      all.emplace(to_lower(name), meaning);
      all.emplace(to_lower(name.substr(0, 3)), meaning);
    };
    for (int month = 1; month <= 12; ++month) add_name(kMonthNames[month - 1], {kMonth, month});
    for (const std::string_view name : kWeekdayNames) add_name(name, {kWeekday});
    return all;
  }();
  const auto found = words.find(word);
  if (found == words.end()) return std::nullopt;
  return found->second;
}

SqlError invalid_datetime(std::string_view type_name, std::string_view text) {
  return {SqlState::kInvalidDatetimeFormat,
          fmt::format("invalid input syntax for type {}: \"{}\"", type_name, text)};
}

}  // namespace sw
