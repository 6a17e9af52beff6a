// Strings and numbers.
#include <charconv>

#include "parser/grammar/grammar.h"
#include "parser/token_value.h"

namespace sw::grammar {
namespace {

std::optional<std::int32_t> as_integer(std::string_view digits) {
  const char* const end = digits.data() + digits.size();
  std::int32_t value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

// An integer loses its leading zeros.
std::string unsigned_number(Parser& p) {
  if (!p.token().is_number()) p.fail();
  std::string digits = number_value(p.token());
  p.advance();
  const std::optional<std::int32_t> value = digits[0] == '0' ? as_integer(digits) : std::nullopt;
  return value ? std::to_string(*value) : digits;
}

std::string negated(const std::string& number) {
  if (number == "0") return number;
  return number.starts_with('-') ? number.substr(1) : "-" + number;
}

bool takes_sign(const ast::Literal& literal) {
  using enum LiteralKind;
  // Each sign copies the digits. No numeric has this many.
  constexpr std::size_t kMaxLength = 150'000;
  return literal.kind == kInt4 || literal.kind == kInt8 ||
         (literal.kind == kNumeric && literal.text.size() <= kMaxLength);
}

ast::ExprPtr make_number(Parser& p, std::string text, int offset) {
  const LiteralKind kind = kind_of_number(text);
  return make_expr(p, ast::Literal{kind, std::move(text)}, offset);
}

}  // namespace

std::string string_constant(Parser& p) {
  if (!p.token().is_string()) p.fail();
  std::string value = string_value(p.token(), p.offset());
  p.advance();
  return value;
}

bool at_integer(const Parser& p) {
  return p.token().is_number() && as_integer(number_value(p.token()));
}

std::int32_t integer(Parser& p) {
  if (!at_integer(p)) p.fail();
  return *as_integer(unsigned_number(p));
}

std::int32_t signed_integer(Parser& p) {
  if (p.accept("-")) return -integer(p);
  p.accept("+");
  return integer(p);
}

bool at_signed_number(const Parser& p) { return p.token().is_number() || p.at_any("+ -"); }

std::string signed_number(Parser& p) {
  if (p.accept("-")) return negated(unsigned_number(p));
  p.accept("+");
  return unsigned_number(p);
}

ast::ExprPtr string_literal(Parser& p) {
  const int offset = p.offset();
  return make_expr(p, ast::Literal{LiteralKind::kString, string_constant(p)}, offset);
}

ast::ExprPtr number_literal(Parser& p) {
  const int offset = p.offset();
  return make_number(p, unsigned_number(p), offset);
}

ast::ExprPtr negation(Parser& p, ast::ExprPtr operand, int offset) {
  const auto* literal = operand->as<ast::Literal>();
  if (literal != nullptr && takes_sign(*literal)) {
    p.remove_level();
    return make_number(p, negated(literal->text), offset);
  }
  return make_expr(
      p, ast::Operator{.name = {.name = "-", .offset = offset}, .right = std::move(operand)},
      offset);
}

}  // namespace sw::grammar
