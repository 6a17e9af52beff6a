// The first step in reading a date, a time or an interval: the text is cut into tokens by their
// shape alone, as appendix B.1 of PostgreSQL's manual describes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/sql_error.h"

namespace sw {

struct DateTimeToken {
  enum class Kind : std::uint8_t {
    // 20240131, 12.5
    kNumber,
    // 04:05:06.7
    kClock,
    // 2024-01-31, jan/31/24, and whatever has that shape: america/lima, utc+3, 040506-08
    kJoined,
    // -08:00, +1.5
    kSigned,
    // january, -infinity
    kWord,
  };

  Kind kind = Kind::kWord;
  // In small letters, with no space after a sign.
  std::string_view text;
};

class DateTimeTokens {
 public:
  DateTimeTokens() = default;
  DateTimeTokens(const DateTimeTokens&) = delete;
  DateTimeTokens& operator=(const DateTimeTokens&) = delete;

  // Call once. Returns false if the text has a stray character, or is too long to mean anything.
  [[nodiscard]] bool split(std::string_view text);
  // They borrow from this object.
  std::span<const DateTimeToken> all() const { return {tokens_.data(), count_}; }

 private:
  bool add(DateTimeToken::Kind kind, std::string_view text);

  std::array<DateTimeToken, 25> tokens_;
  std::size_t count_ = 0;
  std::array<char, 256> letters_{};
  std::size_t letter_count_ = 0;
};

// A word that has a meaning in a date or a time, other than a zone.
struct DateTimeWord {
  enum class Kind : std::uint8_t {
    // The value is its number, from 1.
    kMonth,
    kWeekday,
    // The value is the hour at which that half of the day starts.
    kMeridiem,
    // The value is 1 for BC.
    kEra,
    // The value is the days from today.
    kRelativeDay,
    // The value is its sign.
    kInfinity,
    kEpoch,
    kNow,
    kMidnightUtc,
    kDaylight,
    // The T of ISO 8601.
    kTimeFollows,
    // Says what the next number is, as in J2451545. The value is a TimeUnit.
    kLabel,
    kNoise,
  };

  Kind kind = Kind::kNoise;
  int value = 0;
};

// Requires: `word` is in small letters.
std::optional<DateTimeWord> find_datetime_word(std::string_view word);

// 22007.
SqlError invalid_datetime(std::string_view type_name, std::string_view text);

}  // namespace sw
