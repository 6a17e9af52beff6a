// The syntax tree of expressions. See names.h for what holds throughout the tree.
//
// Special syntax that PostgreSQL defines as a call arrives as that call, in pg_catalog:
// EXTRACT, SUBSTRING, POSITION, OVERLAY, TRIM (btrim, ltrim, rtrim), AT TIME ZONE (timezone) and
// OVERLAPS. LIKE, ILIKE and SIMILAR TO arrive as the operators ~~, ~~* and ~ (or !~~, !~~*, !~),
// with like_escape or similar_to_escape around the pattern where it is needed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "parser/ast/names.h"
#include "parser/literal_kind.h"

namespace sw::ast {

// A minus sign before a number is part of it, and the expression's offset is then the sign's.
struct Literal {
  LiteralKind kind = LiteralKind::kNull;
  // A number's sign and digits, a string's unescaped contents, or "true" or "false". The digits of
  // a bit string follow its "b" or "x".
  std::string text;
};

// $1 has number 1.
struct Parameter {
  int number = 0;
};

// `a`, `t.a`, `s.t.a`; with `star`, `*` (no names) or `t.*`.
struct ColumnRef {
  NameList names;
  bool star = false;
};

// `left` is null for a prefix operator. `!=` arrives as `<>`.
struct Operator {
  QualifiedName name;
  ExprPtr left;
  ExprPtr right;
};

struct Logical {
  enum class Kind : std::uint8_t { kAnd, kOr, kNot };
  Kind kind = Kind::kAnd;
  ExprList operands;
};

// IS [NOT] NULL, TRUE, FALSE or UNKNOWN.
struct IsTest {
  enum class Kind : std::uint8_t { kNull, kTrue, kFalse, kUnknown };
  Kind kind = Kind::kNull;
  bool negated = false;
  ExprPtr operand;
};

struct IsDistinct {
  bool negated = false;
  ExprPtr left;
  ExprPtr right;
};

struct Between {
  bool negated = false;
  bool symmetric = false;
  ExprPtr operand;
  ExprPtr low;
  ExprPtr high;
};

struct InList {
  bool negated = false;
  ExprPtr operand;
  ExprList items;
};

// left op ANY (array), or ALL.
struct ArrayComparison {
  QualifiedName op;
  bool all = false;
  ExprPtr left;
  ExprPtr array;
};

// `x IN (SELECT ...)` is kAny with the operator `=`, and NOT IN is a NOT around that.
struct Subquery {
  enum class Kind : std::uint8_t { kScalar, kExists, kAny, kAll, kArray };
  Kind kind = Kind::kScalar;
  SelectPtr query;
  // For kAny and kAll. `left` may be a Row.
  ExprPtr left;
  QualifiedName op;
  // The same for subqueries that are written alike.
  std::uint64_t fingerprint = 0;
};

struct SortItem {
  ExprPtr expr;
  SortDirection direction = SortDirection::kDefault;
  NullsOrder nulls = NullsOrder::kDefault;
};

struct FrameBound {
  enum class Kind : std::uint8_t {
    kUnboundedPreceding,
    kPreceding,
    kCurrentRow,
    kFollowing,
    kUnboundedFollowing,
  };
  Kind kind = Kind::kCurrentRow;
  // For kPreceding and kFollowing.
  ExprPtr distance;
};

struct Frame {
  enum class Unit : std::uint8_t { kRange, kRows, kGroups };
  enum class Exclusion : std::uint8_t { kNone, kCurrentRow, kGroup, kTies };
  Unit unit = Unit::kRange;
  FrameBound start{FrameBound::Kind::kUnboundedPreceding};
  FrameBound end;
  Exclusion exclusion = Exclusion::kNone;
};

struct Window {
  // The name that a WINDOW clause defines, or that `OVER name` refers to.
  std::string name;
  // The window that `OVER (base ORDER BY ...)` extends.
  std::string base;
  ExprList partition_by;
  std::vector<SortItem> order_by;
  std::optional<Frame> frame;
  int offset = -1;
};

struct FunctionCall {
  QualifiedName name;
  ExprList arguments;
  // count(*)
  bool star = false;
  bool distinct = false;
  // The last argument is marked VARIADIC.
  bool variadic = false;
  // `order_by` was written as WITHIN GROUP (ORDER BY ...).
  bool within_group = false;
  std::vector<SortItem> order_by;
  ExprPtr filter;
  std::shared_ptr<const Window> over;
};

// name => value, among a call's arguments.
struct NamedArgument {
  std::string name;
  ExprPtr value;
};

// The conditionals that look like calls.
struct Conditional {
  enum class Kind : std::uint8_t { kCoalesce, kNullIf, kGreatest, kLeast };
  Kind kind = Kind::kCoalesce;
  ExprList arguments;
};

// CURRENT_DATE and the like.
struct SessionValue {
  enum class Kind : std::uint8_t {
    kCurrentDate,
    kCurrentTime,
    kCurrentTimestamp,
    kLocalTime,
    kLocalTimestamp,
    kCurrentRole,
    kCurrentUser,
    kUser,
    kSessionUser,
    kCurrentCatalog,
    kCurrentSchema,
  };
  Kind kind = Kind::kCurrentDate;
  std::optional<int> precision;
};

// CAST(x AS t), x::t and t 'literal'.
struct Cast {
  ExprPtr operand;
  TypeName type;
};

struct Collate {
  ExprPtr operand;
  QualifiedName collation;
};

struct Case {
  struct When {
    ExprPtr condition;
    ExprPtr result;
  };
  // In `CASE operand WHEN value ...`, each condition is a value to compare it with.
  ExprPtr operand;
  std::vector<When> whens;
  ExprPtr otherwise;
};

// ARRAY[...]. The inner brackets of ARRAY[[1], [2]] are Arrays too.
struct Array {
  ExprList elements;
};

// ROW(a, b) or (a, b).
struct Row {
  ExprList fields;
};

// [upper], or the slice [lower:upper] in which either bound may be missing.
struct Subscript {
  bool is_slice = false;
  ExprPtr lower;
  ExprPtr upper;
};

// .name, or .* if the name is empty.
struct FieldSelection {
  std::string name;
};

using IndirectionStep = std::variant<Subscript, FieldSelection>;

struct Indirection {
  ExprPtr operand;
  std::vector<IndirectionStep> steps;
};

// The value that a PL/pgSQL variable has once `a[1].b := value` has replaced a part of it.
struct PartAssignment {
  // A ColumnRef.
  ExprPtr variable;
  std::vector<IndirectionStep> steps;
  ExprPtr value;
};

// The word DEFAULT, which is meaningful only as a value in INSERT or UPDATE.
struct Default {};

// Stands only in GROUP BY. A Row among the items is a unit, and `()` is an empty Row.
struct GroupingSets {
  enum class Kind : std::uint8_t { kSets, kRollup, kCube };
  Kind kind = Kind::kSets;
  ExprList items;
};

// GROUPING(a, b)
struct Grouping {
  ExprList arguments;
};

// MERGE_ACTION()
struct MergeAction {};

// FORMAT JSON [ENCODING UTF8]
enum class JsonFormat : std::uint8_t { kNone, kJson, kJsonInUtf8 };

struct JsonValue {
  ExprPtr expr;
  JsonFormat format = JsonFormat::kNone;
};

// JSON_OBJECT, JSON_ARRAY, their aggregates and JSON_SERIALIZE.
struct JsonConstructor {
  // JSON_ARRAY(query) arrives as a subquery that aggregates `q.*`, which must be one column.
  enum class Kind : std::uint8_t {
    kObject,
    kArray,
    kObjectAggregate,
    kArrayAggregate,
    kArrayOfQuery,
    kSerialize,
  };
  Kind kind = Kind::kObject;
  // An object's are its keys and values in turn.
  std::vector<JsonValue> arguments;
  // ABSENT ON NULL
  bool skips_nulls = false;
  bool has_unique_keys = false;
  std::shared_ptr<const TypeName> returning;
  JsonFormat returning_format = JsonFormat::kNone;
  // Set for an aggregate. It has only ORDER BY, FILTER and OVER.
  std::shared_ptr<const FunctionCall> aggregation;
};

// IS NOT JSON is a NOT around this.
struct IsJson {
  enum class Kind : std::uint8_t { kValue, kScalar, kArray, kObject };
  Kind kind = Kind::kValue;
  bool has_unique_keys = false;
  ExprPtr operand;
};

struct Expr {
  std::variant<Literal, Parameter, ColumnRef, Operator, Logical, IsTest, IsDistinct, Between,
               InList, ArrayComparison, Subquery, FunctionCall, NamedArgument, Conditional,
               SessionValue, Cast, Collate, Case, Array, Row, Indirection, Default, GroupingSets,
               Grouping, MergeAction, JsonConstructor, IsJson, PartAssignment>
      node;
  // Where an error about this node points: for an operator, at the operator.
  int offset = -1;

  // Null if the node is of another kind.
  template <typename Node>
  const Node* as() const {
    return std::get_if<Node>(&node);
  }
};

}  // namespace sw::ast
