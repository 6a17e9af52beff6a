// Sets of characters. Classes and case are those of the C library's locale C.UTF-8, which is where
// PostgreSQL gets them, whatever the locale of the process.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sw::regex {

enum class CharClass : std::uint8_t {
  kAlnum,
  kAlpha,
  kAscii,
  kBlank,
  kCntrl,
  kDigit,
  kGraph,
  kLower,
  kPrint,
  kPunct,
  kSpace,
  kUpper,
  kWord,
  kXdigit,
};

std::optional<CharClass> find_char_class(std::string_view name);
bool is_in_class(char32_t code, CharClass char_class);
char32_t lower_case_of(char32_t code);

class CharSet {
 public:
  void add_range(char32_t first, char32_t last);
  // Adds the lower and upper case of each. A title-case letter is neither of its own two.
  void add_cases_of(char32_t first, char32_t last);
  void add_class(CharClass char_class) { classes_ |= bit_of(char_class); }
  void add_all_outside(CharClass char_class) { complements_ |= bit_of(char_class); }
  // Requires: nothing is added afterwards.
  void negate() { is_negated_ = true; }

  bool contains(char32_t code) const;
  std::optional<char32_t> only_member() const;

  auto operator<=>(const CharSet&) const = default;

 private:
  struct Range {
    char32_t first;
    char32_t last;

    auto operator<=>(const Range&) const = default;
  };

  static unsigned bit_of(CharClass char_class) { return 1U << static_cast<unsigned>(char_class); }
  bool lists(char32_t code) const;

  // In order, and neither overlapping nor adjacent.
  std::vector<Range> ranges_;
  unsigned classes_ = 0;
  unsigned complements_ = 0;
  bool is_negated_ = false;
};

}  // namespace sw::regex
