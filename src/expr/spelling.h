// A piece of SQL text, and what decides whether it needs parentheses.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sw {

// How tightly a form holds together, loosest first.
// Like PostgreSQL, we parenthesize ANY and ALL within any operator, though none needs it.
enum class Precedence : std::uint8_t {
  kQuantified,
  kOr,
  kAnd,
  kNot,
  kTest,
  kOperator,
  kSum,
  kProduct,
  kAtom,
};

struct Spelling {
  // In pretty form, parenthesized only if it holds together less tightly than `needed`.
  std::string within(Precedence needed, bool pretty) const {
    return precedence >= (pretty ? needed : Precedence::kAtom) ? text : "(" + text + ")";
  }

  // Without its outer parentheses.
  std::string text;
  Precedence precedence = Precedence::kAtom;
};

Spelling spell_prefix(const std::string& name, const Spelling& operand, bool pretty);
Spelling spell_infix(const Spelling& left, const std::string& name, const Spelling& right,
                     bool pretty);
Spelling spell_cast(const Spelling& operand, std::string_view type, bool pretty);

}  // namespace sw
