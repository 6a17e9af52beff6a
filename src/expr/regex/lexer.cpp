#include "expr/regex/lexer.h"

#include <utility>

#include "types/conversion.h"
#include "types/utf8.h"

namespace sw::regex {
namespace {

constexpr std::uint32_t kMaxCount = 255;

Token anchor_token(Anchor anchor) { return {.kind = Token::Kind::kAnchor, .anchor = anchor}; }

SqlError invalid_bound() { return invalid_pattern("invalid repetition count"); }

}  // namespace

Lexer::Lexer(std::string_view pattern, Options options, const Interrupt* interrupt)
    : rest_(pattern), options_(options), interrupt_(interrupt) {
  options_.take_prefix(rest_);
}

Token Lexer::next(std::size_t group_count) {
  group_count_ = group_count;
  if (options_.dialect != Dialect::kLiteral) skip_comments();
  if (rest_.empty()) return {};
  if (options_.dialect == Dialect::kLiteral) return character(take_code_point(rest_));
  return options_.dialect == Dialect::kBasic ? read_basic() : read_extended();
}

bool Lexer::take(std::string_view expected) {
  if (!rest_.starts_with(expected)) return false;
  rest_.remove_prefix(expected.size());
  return true;
}

char32_t Lexer::take_escaped() {
  if (rest_.empty()) throw invalid_pattern("the pattern ends within an escape");
  return take_code_point(rest_);
}

void Lexer::skip_spacing() {
  while (options_.is_expanded && !rest_.empty()) {
    std::string_view after = rest_;
    const char32_t code = take_code_point(after);
    if (code == '#') {
      take_while(after, [](char c) { return c != '\n'; });
    } else if (!is_in_class(code, CharClass::kSpace)) {
      return;
    }
    rest_ = after;
  }
}

void Lexer::skip_comments() {
  for (skip_spacing(); is_advanced() && take("(?#"); skip_spacing()) {
    take_while(rest_, [](char c) { return c != ')'; });
    take(")");
  }
}

Token Lexer::read_extended() {
  const char32_t code = take_code_point(rest_);
  switch (code) {
    case '|':
      return {.kind = Token::Kind::kBar};
    case '*':
      return quantifier(0, Quantifier::kUnbounded);
    case '+':
      return quantifier(1, Quantifier::kUnbounded);
    case '?':
      return quantifier(0, 1);
    case '{':
      skip_spacing();
      return !rest_.empty() && is_digit(rest_[0]) ? read_bound() : character(code);
    case '(':
      ++open_parentheses_;
      return read_opening();
    case ')':
      if (open_parentheses_ == 0 && !is_advanced()) return character(code);
      --open_parentheses_;
      return {.kind = Token::Kind::kClose};
    case '\\':
      return is_advanced() ? read_escape_token() : character(take_escaped());
    default:
      return read_common(code);
  }
}

Token Lexer::read_basic() {
  const Place place = std::exchange(place_, Place::kElsewhere);
  const char32_t code = take_code_point(rest_);
  switch (code) {
    case '*':
      return place == Place::kElsewhere ? quantifier(0, Quantifier::kUnbounded) : character(code);
    case '^':
      if (place != Place::kStart) return character(code);
      place_ = Place::kAfterCaret;
      return read_common(code);
    case '$':
      skip_spacing();
      return rest_.empty() || rest_.starts_with("\\)") ? read_common(code) : character(code);
    case '\\':
      return read_basic_escape();
    default:
      return read_common(code);
  }
}

Token Lexer::read_basic_escape() {
  const char32_t code = take_escaped();
  switch (code) {
    case '{':
      return read_bound();
    case '(':
      place_ = Place::kStart;
      return {.kind = Token::Kind::kOpenGroup};
    case ')':
      return {.kind = Token::Kind::kClose};
    case '<':
      return anchor_token(Anchor::kWordStart);
    case '>':
      return anchor_token(Anchor::kWordEnd);
    default:
      if (code < '1' || code > '9') return character(code);
      return {.kind = Token::Kind::kBackReference, .group = code - '0'};
  }
}

Token Lexer::read_common(char32_t code) {
  switch (code) {
    case '^':
      return anchor_token(options_.anchors_at_newline ? Anchor::kLineStart : Anchor::kTextStart);
    case '$':
      return anchor_token(options_.anchors_at_newline ? Anchor::kLineEnd : Anchor::kTextEnd);
    case '[':
      if (take("[:<:]]")) return anchor_token(Anchor::kWordStart);
      if (take("[:>:]]")) return anchor_token(Anchor::kWordEnd);
      return {.kind = Token::Kind::kCharacter, .set = read_bracket()};
    case '.': {
      Token any{.kind = Token::Kind::kCharacter};
      negate(any.set);
      return any;
    }
    default:
      return character(code);
  }
}

Token Lexer::read_opening() {
  if (!is_advanced() || !take("?")) return {.kind = Token::Kind::kOpenGroup};
  if (take(":")) return {.kind = Token::Kind::kOpenPlain};
  const bool is_ahead = !take("<");
  const bool is_negated = take("!");
  if (!is_negated && !take("=")) throw invalid_pattern("unknown kind of group after (?");
  return {.kind = Token::Kind::kOpenLookaround, .lookaround = {is_ahead, is_negated}};
}

Token Lexer::read_bound() {
  const std::uint32_t min = read_count();
  std::uint32_t max = min;
  const bool is_range = take(",");
  if (is_range) {
    skip_spacing();
    max = !rest_.empty() && is_digit(rest_[0]) ? read_count() : Quantifier::kUnbounded;
  }
  if (min > max || !take(options_.dialect == Dialect::kBasic ? "\\}" : "}")) throw invalid_bound();
  Token token = quantifier(min, max);
  if (!is_range) token.quantifier.preference = Preference::kNone;
  return token;
}

std::uint32_t Lexer::read_count() {
  std::uint32_t count = 0;
  for (skip_spacing(); !rest_.empty() && is_digit(rest_[0]); skip_spacing()) {
    count = count * 10 + (take_code_point(rest_) - '0');
    if (count > kMaxCount) throw invalid_bound();
  }
  return count;
}

Token Lexer::quantifier(std::uint32_t min, std::uint32_t max) {
  const bool is_lazy = is_advanced() && take("?");
  return {.kind = Token::Kind::kQuantifier,
          .quantifier = {min, max, is_lazy ? Preference::kShortest : Preference::kLongest}};
}

Token Lexer::character(char32_t code) const {
  Token token{.kind = Token::Kind::kCharacter};
  add_character(code, token.set);
  return token;
}

void Lexer::add_character(char32_t code, CharSet& set) const {
  if (options_.ignores_case) {
    set.add_cases_of(code, code);
  } else {
    set.add_range(code, code);
  }
}

void Lexer::negate(CharSet& set) const {
  if (options_.stops_at_newline) set.add_range('\n', '\n');
  set.negate();
}

}  // namespace sw::regex
