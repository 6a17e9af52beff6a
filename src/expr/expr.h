// Bound expressions: typed trees in which every name has been resolved. The binder makes them, the
// planner rewrites them, the catalog stores them and CompiledExpr runs them. Immutable.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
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

  bool operator==(const ConstantNode& other) const {
    return value.get().is_identical_to(other.value.get());
  }
};

// In a query, an id that is unique across the statement, subqueries included. In an expression
// that a table stores (a check, an index key), the column's number.
using ColumnId = std::uint32_t;

struct ColumnNode {
  ColumnId id = 0;

  bool operator==(const ColumnNode&) const = default;
};

// EvalContext::parameters[index]: a client's $n, or a literal lifted out of the text.
struct ParameterNode {
  std::uint32_t index = 0;

  bool operator==(const ParameterNode&) const = default;
};

// Operators and casts are functions too; the syntax is kept for deparsing.
struct CallNode {
  enum class Syntax : std::uint8_t { kFunction, kOperator, kExplicitCast, kImplicitCast };

  const Function* function = nullptr;
  Syntax syntax = Syntax::kFunction;

  // Two versions of a user's function are the same function.
  bool operator==(const CallNode& other) const;
};

// AND and OR take two or more arguments.
struct LogicNode {
  enum class Op : std::uint8_t { kAnd, kOr, kNot };

  Op op = Op::kAnd;

  bool operator==(const LogicNode&) const = default;
};

struct NullTestNode {
  bool negated = false;

  bool operator==(const NullTestNode&) const = default;
};

// Subquery number `index` of the statement, which the executor runs through EvalContext. The
// arguments are the outer values that it needs.
struct SubqueryNode {
  std::uint32_t index = 0;
  // It calls a volatile function, so it must run even if nothing reads its value.
  bool has_effects = false;
  // It is correlated too, and so may give another value for the same arguments. An uncorrelated
  // subquery runs only once.
  bool is_volatile = false;

  bool operator==(const SubqueryNode&) const = default;
};

// The arguments are [operand,] condition, result, ..., and always an ELSE. With an operand, the
// conditions refer to it by a PlaceholderNode, so that it is evaluated once.
struct CaseNode {
  bool has_operand = false;

  bool operator==(const CaseNode&) const = default;
};

// The operand of the nearest CASE that has one, or the element that an array cast is converting.
struct PlaceholderNode {
  bool operator==(const PlaceholderNode&) const = default;
};

struct CoalesceNode {
  bool operator==(const CoalesceNode&) const = default;
};

struct NullIfNode {
  const Function* equals = nullptr;

  bool operator==(const NullIfNode&) const = default;
};

// GREATEST or LEAST, of arguments that have the result's type.
struct MinMaxNode {
  bool greatest = false;

  bool operator==(const MinMaxNode&) const = default;
};

// IS [NOT] DISTINCT FROM.
struct DistinctNode {
  const Function* equals = nullptr;
  bool negated = false;

  bool operator==(const DistinctNode&) const = default;
};

// IS [NOT] TRUE, FALSE or UNKNOWN.
struct BooleanTestNode {
  enum class Test : std::uint8_t { kTrue, kFalse, kUnknown };

  Test test = Test::kTrue;
  bool negated = false;

  bool operator==(const BooleanTestNode&) const = default;
};

// `scalar op ANY (array)` or ALL. IN (a, b) is = ANY of an ArrayNode, which is then never built.
struct QuantifiedNode {
  const Function* op = nullptr;
  bool all = false;

  bool operator==(const QuantifiedNode&) const = default;
};

// ARRAY[...]. The arguments are elements, or arrays of the result's type to be stacked.
struct ArrayNode {
  bool operator==(const ArrayNode&) const = default;
};

// The arguments are the array, then an int4 for each dimension. A slice has two for each, lower
// and upper; an omitted bound is the smallest or largest int4.
struct SubscriptNode {
  bool is_slice = false;

  bool operator==(const SubscriptNode&) const = default;
};

// A conversion of args[0] that is not a function call. See make_cast().
struct CastNode {
  enum class Method : std::uint8_t {
    // The Value is unchanged, though its stored form or its order may differ.
    kRelabel,
    // Printed, then parsed.
    kText,
    // Applies the modifier of the result's type.
    kModifier,
    // args[1] converts each element, which it sees as a PlaceholderNode.
    kElements,
    // The Value is unchanged, and must satisfy the domain of the result's type, even if it is NULL.
    kDomain,
    // Between record and a composite type: see convert_row().
    kFields,
  };

  Method method = Method::kRelabel;
  bool is_explicit = false;

  bool operator==(const CastNode& other) const {
    return method == other.method &&
           (method != Method::kModifier || is_explicit == other.is_explicit);
  }
};

// ROW(...). Without names, the fields of a record are f1, f2 and so on. A composite has an argument
// for each attribute number, which is NULL for a dropped one, and none for any added since.
struct RowNode {
  std::vector<std::string> names;

  bool operator==(const RowNode&) const = default;
};

// A field of args[0], counted from zero. For a composite it is the number of the attribute.
struct FieldNode {
  std::uint32_t index = 0;

  bool operator==(const FieldNode&) const = default;
};

// (a, b) < (x, y) and the like, with the arguments a, x, b, y. Each is evaluated at most once.
struct RowOrderNode {
  // For each pair, its `=` and then the operator that decides if that is not true.
  std::vector<const Function*> operators;

  bool operator==(const RowOrderNode&) const = default;
};

struct Expr {
  // The catalog stores positions in this list, so new kinds go at its end. serialization.cpp has
  // the fields that are stored of each.
  using Node = std::variant<ConstantNode, ColumnNode, ParameterNode, CallNode, LogicNode,
                            NullTestNode, SubqueryNode, CaseNode, PlaceholderNode, CoalesceNode,
                            NullIfNode, MinMaxNode, DistinctNode, BooleanTestNode, QuantifiedNode,
                            ArrayNode, SubscriptNode, CastNode, RowNode, FieldNode, RowOrderNode>;

  Node node;
  ColumnType type;
  // Every child is here, so that a walk need not know the kinds of node.
  std::vector<ExprPtr> args;
  // The nodes on the longest path down, and those that a walk visits, which saturates. Subtrees
  // are shared, so the second can be exponential in the memory that the tree takes.
  std::uint32_t height = 1;
  std::uint32_t size = 1;
  // Keeps the node's own function alive, if it is a user's.
  std::shared_ptr<const Function> user_function;

  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&node);
  }
};

ExprPtr make_expr(Expr::Node node, ColumnType type, std::vector<ExprPtr> args = {});
ExprPtr make_constant(ColumnType type, Value value);
ExprPtr make_column(ColumnType type, ColumnId id);
ExprPtr make_parameter(ColumnType type, std::uint32_t index);
ExprPtr make_bool(bool truth);
// For a function whose result is not polymorphic. The arguments must have its types already.
ExprPtr make_call(const Function& function, std::vector<ExprPtr> args);
// Of no terms, TRUE and FALSE respectively; of one, that term.
ExprPtr make_and(std::vector<ExprPtr> terms);
ExprPtr make_or(std::vector<ExprPtr> terms);
ExprPtr make_not(ExprPtr term);

// The terms of nested ANDs; none for a null pointer.
std::vector<ExprPtr> split_conjuncts(const ExprPtr& expr);

// The function or operator that this node itself calls, if any.
const Function* function_of(const Expr& expr);

// Ignores differences of syntax, such as whether a cast was written out.
bool are_equal(const Expr& left, const Expr& right);

// Visits `root` and everything below it, parents first.
void walk(const Expr& root, FunctionRef<void(const Expr&)> visit);

// Copies the tree, putting replace(node) in place of each node for which that is not null.
ExprPtr rewrite(const ExprPtr& root, FunctionRef<ExprPtr(const Expr&)> replace);

}  // namespace sw
