// Splits a pattern into tokens. The differences between the dialects end here.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/interrupt.h"
#include "expr/regex/char_set.h"
#include "expr/regex/options.h"
#include "expr/regex/syntax.h"

namespace sw::regex {

struct Token {
  enum class Kind : std::uint8_t {
    kEnd,
    kCharacter,
    kAnchor,
    kBackReference,
    kQuantifier,
    kBar,
    kOpenGroup,
    kOpenPlain,
    kOpenLookaround,
    kClose,
  };

  Kind kind = Kind::kEnd;
  CharSet set;
  Anchor anchor = Anchor::kTextStart;
  std::uint32_t group = 0;
  Quantifier quantifier;
  Lookaround lookaround;
};

class Lexer {
 public:
  Lexer(std::string_view pattern, Options options, const Interrupt* interrupt);

  const Options& options() const { return options_; }

  // The number of groups opened so far tells the back reference \12 from the octal \12.
  Token next(std::size_t group_count);

 private:
  // What a backslash and the characters after it stand for, in the advanced dialect.
  struct Escape {
    enum class Kind : std::uint8_t { kCharacter, kClass, kOutsideClass, kAnchor, kBackReference };

    Kind kind = Kind::kCharacter;
    // The character, CharClass, Anchor or group.
    std::uint32_t value = 0;
  };

  // Where the basic dialect is, which decides whether ^ and * are special.
  enum class Place : std::uint8_t { kStart, kAfterCaret, kElsewhere };

  bool is_advanced() const { return options_.dialect == Dialect::kAdvanced; }
  bool take(std::string_view expected);
  char32_t take_escaped();
  void skip_spacing();
  void skip_comments();

  Token read_extended();
  Token read_basic();
  Token read_basic_escape();
  Token read_common(char32_t code);
  Token read_opening();
  Token read_bound();
  std::uint32_t read_count();
  Token quantifier(std::uint32_t min, std::uint32_t max);
  Token character(char32_t code) const;
  void add_character(char32_t code, CharSet& set) const;
  void negate(CharSet& set) const;

  // In escapes.cpp.
  Token read_escape_token();
  Escape read_escape();
  Escape read_numeric_escape();
  char32_t read_hex(std::size_t min_digits, std::size_t max_digits);

  // In brackets.cpp.
  CharSet read_bracket();
  void read_bracket_item(bool is_first, CharSet& set);
  std::optional<char32_t> read_bracket_element(CharSet& set);
  std::string_view read_bracket_name(std::string_view closing);
  bool is_at_range_dash() const;

  std::string_view rest_;
  Options options_;
  const Interrupt* interrupt_;
  std::size_t group_count_ = 0;
  std::size_t open_parentheses_ = 0;
  Place place_ = Place::kStart;
};

}  // namespace sw::regex
