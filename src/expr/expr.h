// Bound expressions: typed trees in which every name has been resolved. The binder makes them, the
// planner rewrites them, the catalog stores them and CompiledExpr runs them. Immutable.
#pragma once

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "base/function_ref.h"
#include "types/type.h"

namespace sw {

struct Expr;
struct Function;
using ExprPtr = std::shared_ptr<const Expr>;

struct ConstantNode {
  OwnedValue value;
};

// In a query, an id that is unique across the statement, subqueries included. In an expression
// that a table stores (a check, an index key), the column's number.
using ColumnId = std::uint32_t;

struct ColumnNode {
  ColumnId id = 0;
};

// EvalContext::parameters[index]: a client's $n, or a literal lifted out of the text.
struct ParameterNode {
  std::uint32_t index = 0;
};

// Operators and casts are functions too; the syntax is kept for deparsing.
struct CallNode {
  enum class Syntax : std::uint8_t { kFunction, kOperator, kExplicitCast, kImplicitCast };

  const Function* function = nullptr;
  Syntax syntax = Syntax::kFunction;
};

struct LogicNode {
  enum class Op : std::uint8_t { kAnd, kOr, kNot };

  Op op = Op::kAnd;
};

struct NullTestNode {
  bool negated = false;
};

// Subquery number `index` of the statement, which the executor runs through EvalContext. The
// arguments are the outer values that it needs.
struct SubqueryNode {
  std::uint32_t index = 0;
};

struct Expr {
  using Node = std::variant<ConstantNode, ColumnNode, ParameterNode, CallNode, LogicNode,
                            NullTestNode, SubqueryNode>;

  Node node;
  ColumnType type;
  // Every child is here, so that a walk need not know the kinds of node.
  std::vector<ExprPtr> args;

  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&node);
  }
};

ExprPtr make_constant(ColumnType type, Value value);
ExprPtr make_column(ColumnType type, ColumnId id);

bool are_equal(const Expr& left, const Expr& right);

// Visits `root` and everything below it, parents first.
void walk(const Expr& root, FunctionRef<void(const Expr&)> visit);

// Copies the tree, putting replace(node) in place of each node for which that is not null.
ExprPtr rewrite(const ExprPtr& root, FunctionRef<ExprPtr(const Expr&)> replace);

}  // namespace sw
