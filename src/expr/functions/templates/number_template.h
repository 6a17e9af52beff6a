// The templates of to_char() and to_number(), such as 'FM$9,990.00'.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sw {

struct NumberTemplate {
  enum class Kind : std::uint8_t {
    kLiteral,
    kDigit,
    kPoint,
    kGroup,
    kCurrency,
    // MI, PL, and SG or an S after the digits.
    kMinus,
    kPlus,
    kSign,
    kClosingBracket,
    kOrdinal,
  };
  struct Part {
    Kind kind;
    // As it was written.
    std::string text;
  };
  // What stands just before the first digit.
  enum class LeadingSign : std::uint8_t { kMinusOrBlank, kMinusOrPlus, kBracket, kNone };
  enum class Notation : std::uint8_t { kPlain, kScientific, kRomanCapitals, kRomanSmall };

  std::vector<Part> parts;
  LeadingSign leading_sign = LeadingSign::kMinusOrBlank;
  Notation notation = Notation::kPlain;
  // The digits on each side of the point, and how many of them a 0 forces to be shown.
  int whole_count = 0;
  int scale = 0;
  int forced_whole_count = 0;
  int forced_scale = 0;
  // The digits after V, which are whole ones: the number is multiplied by ten for each.
  int shift = 0;
  bool has_point = false;
  // FM: no padding.
  bool is_compact = false;
};

NumberTemplate parse_number_template(std::string_view text);

}  // namespace sw
