#include "binder/typing/term.h"

#include <algorithm>

#include "parser/ast/expr.h"

namespace sw {
namespace {

// The operand that is written before the node's own token, if it has one.
const ast::Expr* leading_operand(const ast::Expr& expr) {
  return std::visit(
      [](const auto& node) -> const ast::Expr* {
        if constexpr (requires { node.left; }) {
          return node.left.get();
        } else if constexpr (requires { node.operand; }) {
          return node.operand.get();
        } else if constexpr (requires { node.operands; }) {
          return node.operands.front().get();
        } else {
          return nullptr;
        }
      },
      expr.node);
}

}  // namespace

int start_of(const ast::Expr& expr) {
  int start = -1;
  for (const ast::Expr* node = &expr; node != nullptr; node = leading_operand(*node)) {
    if (node->offset >= 0) start = start < 0 ? node->offset : std::min(start, node->offset);
  }
  return start;
}

}  // namespace sw
