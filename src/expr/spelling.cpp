#include "expr/spelling.h"

#include <fmt/core.h>

namespace sw {

Spelling spell_prefix(const std::string& name, const Spelling& operand, bool pretty) {
  return {name + " " + operand.within(Precedence::kAtom, pretty), Precedence::kOperator};
}

Spelling spell_infix(const Spelling& left, const std::string& name, const Spelling& right,
                     bool pretty) {
  using enum Precedence;
  Precedence own = kOperator;
  if (name == "+" || name == "-") own = kSum;
  if (name == "*" || name == "/" || name == "%") own = kProduct;
  return {fmt::format("{} {} {}", left.within(own == kOperator ? kAtom : own, pretty), name,
                      right.within(own == kSum ? kProduct : kAtom, pretty)),
          own};
}

Spelling spell_cast(const Spelling& operand, std::string_view type, bool pretty) {
  const std::string text = operand.within(Precedence::kAtom, pretty);
  return {fmt::format("{}::{}", pretty ? text : "(" + text + ")", type)};
}

}  // namespace sw
