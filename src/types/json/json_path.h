// jsonpath, the path language of SQL/JSON.
//
// An expression is a chain of steps, each of which works on the items that the one before gave. The
// first may be an operator, whose operands are expressions: ($.a + 1).abs() is a chain of two.
//
// Stored form: a byte that is 1 for strict mode, then the expression. A step is its kind, its
// payload after its size, and its operands after their total size; each of those follows its own
// size. So a path is run where it lies, and a chain grows by appending.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "types/type.h"

namespace sw {

// Stored: never renumber.
enum class PathStepKind : std::uint8_t {
  // The payload is a scalar in jsonb.
  kConstant = 1,
  // The payload is its name.
  kVariable,
  kRoot,
  kCurrent,
  kLast,

  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,
  kPlus,
  kMinus,

  // The predicates, which are true, false or unknown.
  kOr,
  kAnd,
  kNot,
  kIsUnknown,
  kExists,
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kStartsWith,
  // The payload is the flags, a colon and the pattern.
  kLikeRegex,

  // The accessors, none of which starts a chain. The payload of the first is the key.
  kMember,
  kAllMembers,
  kAllElements,
  // Two operands for each subscript, of which the second is empty unless it is a range.
  kElements,
  // The payload is a PathLevels.
  kDescendants,
  kFilter,

  // The methods, which are accessors too.
  kType,
  kSize,
  kDouble,
  kCeiling,
  kFloor,
  kAbs,
  kKeyValue,
  // A template is its operand, as a constant.
  kDatetime,
};

// The depths that .** chooses.
struct PathLevels {
  static constexpr std::uint32_t kLast = UINT32_MAX;

  std::uint32_t first = 0;
  std::uint32_t last = kLast;
};

// The first step of an expression, whose bytes it borrows.
struct PathStep {
  explicit PathStep(Bytes expression) {
    ByteReader in(expression);
    kind = in.fixed<PathStepKind>();
    payload = in.sized();
    operands = in.sized();
    rest = in.rest();
  }

  Bytes left() const { return ByteReader(operands).sized(); }
  Bytes right() const {
    ByteReader in(operands);
    in.sized();
    return in.sized();
  }
  bool is_predicate() const { return kind >= PathStepKind::kOr && kind < PathStepKind::kMember; }

  // Of kLikeRegex.
  Bytes flags() const { return payload.substr(0, payload.find(':')); }
  Bytes pattern() const { return payload.substr(payload.find(':') + 1); }
  bool has_flag(char flag) const { return flags().find(flag) != Bytes::npos; }

  PathStepKind kind;
  Bytes payload;
  Bytes operands;
  // The steps that follow. Empty if there are none.
  Bytes rest;
};

struct JsonPath {
  explicit JsonPath(Value value)
      : is_strict(value.as_bytes().front() != 0), expression(value.as_bytes().substr(1)) {}

  bool is_strict;
  Bytes expression;
};

// Of an operator, its symbol or words; of a method, its name. Otherwise empty.
std::string_view path_step_name(PathStepKind kind);
// Of an infix operator: higher binds tighter. Zero for any other step.
int path_operator_precedence(PathStepKind kind);

// Throws 42601 for bad syntax, and 54001 if it is nested too deeply.
Value parse_json_path(std::string_view text, const FormatContext& context, Arena& arena);
void append_json_path_text(JsonPath path, std::string& out);

}  // namespace sw
