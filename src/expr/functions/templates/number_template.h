// The templates of to_char() and to_number(), such as 'FM$9,990.00'.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sw {

struct NumberTemplate {
  enum class Kind : std::uint8_t {
    // One character.
    kLiteral,
    // 9 or 0
    kDigit,
    kPoint,
    kGroup,
    kCurrency,
    // MI, PL and SG, which stay where they are written.
    kMinus,
    kPlus,
    kSign,
    kOrdinal,
    kRoman,
  };
  struct Part {
    Kind kind;
    // As it was written.
    std::string_view text;
  };
  // S and PR have no parts, since their signs cling to the digits.
  enum class ClingingSign : std::uint8_t { kUnspecified, kBefore, kAfter, kBrackets };

  std::vector<Part> parts;
  ClingingSign clinging_sign = ClingingSign::kUnspecified;
  // How many digits stand before an S that comes before the point.
  int digits_before_sign = 0;
  // The digits on each side of the point, without those of the shift.
  int whole_count = 0;
  int scale = 0;
  // The 9s after V, which are whole digits: the number is multiplied by ten for each.
  int shift = 0;
  // Counting digits from zero: the first 0 before the point, and the end of the last 0 anywhere.
  std::optional<int> first_zero;
  int end_of_zeros = 0;
  bool has_point = false;
  bool has_shift = false;
  // MI or SG; PL or SG.
  bool places_minus = false;
  bool places_plus = false;
  // FM: no padding.
  bool is_compact = false;
  bool is_roman = false;
  bool is_scientific = false;
};

// The parts borrow from `text`. Throws 42601 for patterns that cannot go together.
NumberTemplate parse_number_template(std::string_view text);

}  // namespace sw
