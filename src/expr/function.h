// One overload of a function, operator or aggregate. Immutable once registered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/builtin_oids.h"
#include "expr/eval_context.h"
#include "expr/expr.h"
#include "expr/function_support.h"

namespace sw {

class Aggregate;

// In rising order, so that the volatility of an expression is the greatest of its parts'.
enum class Volatility : std::uint8_t { kImmutable, kStable, kVolatile };

enum class Comparison : std::uint8_t {
  kNone,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
};

// With the operands swapped: a < b is b > a.
Comparison commute(Comparison comparison);
Comparison negate(Comparison comparison);
std::string_view operator_name(Comparison comparison);

// Whether it holds of operands for which Type::compare() gave `order`.
constexpr bool holds(Comparison comparison, int order) {
  switch (comparison) {
    case Comparison::kEqual:
      return order == 0;
    case Comparison::kNotEqual:
      return order != 0;
    case Comparison::kLess:
      return order < 0;
    case Comparison::kLessOrEqual:
      return order <= 0;
    case Comparison::kGreater:
      return order > 0;
    case Comparison::kGreaterOrEqual:
      return order >= 0;
    case Comparison::kNone:
      break;
  }
  return false;
}

// What an implementation is given.
struct Call {
  Row args;
  // The calling node. It and its arguments have the actual types of a polymorphic call.
  const Expr& expr;
  EvalContext& context;

  Value operator[](std::size_t index) const { return args[index]; }
  std::int64_t integer(std::size_t index) const { return args[index].as_int(); }
  double real(std::size_t index) const { return args[index].as_double(); }
  Bytes bytes(std::size_t index) const { return args[index].as_bytes(); }
  const Type& type(std::size_t index) const { return *expr.args[index]->type.type; }
  const Type& result_type() const { return *expr.type.type; }

  Arena& arena() const { return *context.arena; }
  // A result that holds a copy of `content`.
  Value copy(Bytes content) const { return Value::from_bytes(arena().copy(content)); }
  // Throws if there is none.
  SessionFacts& session() const;
};

// The rows of one call of a set-returning function.
class FunctionRows {
 public:
  virtual ~FunctionRows() = default;

  // Fills `row`, which has a place for each output column, or one if the function names none. The
  // values may borrow from the arena, from the arguments or, until the next call, from this object.
  virtual bool next(std::span<Value> row, EvalContext& context) = 0;
};

using ScalarFunction = Value (*)(const Call& call);
// The bytes of the arguments must outlive the result; the Call itself need not.
using SetFunction = std::unique_ptr<FunctionRows> (*)(const Call& call);
// Given the actual types of the arguments.
using AggregateFactory = std::unique_ptr<Aggregate> (*)(std::span<const Type* const> types);
// Writes a call as SQL, given the text of its arguments and the name of its type.
using CallSpeller = std::string (*)(std::span<const std::string> arguments, std::string_view type);

struct Function {
  // A window function has no implementation here: the executor goes by `support.window`.
  enum class Kind : std::uint8_t { kScalar, kSetReturning, kAggregate, kWindow };

  struct OutputColumn {
    std::string name;
    const Type* type = nullptr;
  };

  // Its identity, which is what a stored expression holds. kNoOid if SQL cannot call it.
  Oid oid = kNoOid;
  // For a member of an extension, the id of that: see schema_of().
  Oid schema = kSystemSchemaOid;
  // "length", or "+" for an operator. A prefix operator has one parameter.
  std::string name;
  // These and the result may be polymorphic. An unknown literal given for "any" should be text.
  std::vector<const Type*> parameters;
  const Type* result = nullptr;
  // For `name => value`. Empty if the parameters have no names.
  std::vector<std::string> parameter_names;
  // The text of what a call may leave out, for as many of the last parameters.
  std::vector<std::string> defaults;

  Kind kind = Kind::kScalar;
  bool is_operator = false;
  // It is a UserFunction.
  bool is_user_defined = false;
  // The last parameter stands for one or more arguments, which are passed singly.
  bool is_variadic = false;
  // An aggregate that is called with WITHIN GROUP. Its last argument is the value that is sorted
  // there, and arrives in that order.
  bool is_ordered_set = false;
  // A NULL argument gives NULL, or no rows, and the implementation is not called.
  bool is_strict = true;
  Volatility volatility = Volatility::kImmutable;
  // It is stable only because it casts its arguments to text. A call is immutable if those casts
  // are.
  bool is_stable_by_casts = false;
  // Set only if the operands are of one key family and this agrees with their compare(), so that
  // indexes, sorts and hash tables can stand in for it.
  Comparison comparison = Comparison::kNone;
  FunctionSupport support;
  // The named columns of a set-returning function. With several, the result is record.
  std::vector<OutputColumn> output_columns;

  ScalarFunction scalar = nullptr;
  SetFunction open_rows = nullptr;
  AggregateFactory make_aggregate = nullptr;
  // Set if only a syntax of its own calls it, and its name is not for users.
  CallSpeller spell = nullptr;

  // For registering: add(...).stable().non_strict().
  Function& stable();
  Function& stable_by_casts();
  Function& make_volatile();
  Function& non_strict();
  Function& variadic();
  Function& asks(SearchStrategy strategy);
  Function& negation();
};

}  // namespace sw
