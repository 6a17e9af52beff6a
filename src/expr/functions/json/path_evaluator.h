// Runs a jsonpath on one document. Not thread-safe.
//
// Each step hands its items one at a time to the rest of its chain, and the last step to a sink. So
// nothing is gathered but the operands of operators, and a test for existence stops at the first.
//
// A fault of the data, such as a missing key in strict mode, is an error only where the caller has
// asked for that. Within a predicate it makes the answer unknown, which can happen for every item
// of every row. So it travels as Flow::kFailed, and becomes an exception only if it is to be
// reported.
#pragma once

#include <optional>
#include <vector>

#include "base/function_ref.h"
#include "expr/eval_context.h"
#include "expr/functions/json/path_datetime.h"
#include "types/json/json.h"
#include "types/json/json_path.h"

namespace sw {

struct PathItem {
  // Of a datetime, its text.
  JsonView json;
  const PathDatetime* datetime = nullptr;

  bool is(JsonKind kind) const { return datetime == nullptr && json.kind() == kind; }
  Value number() const { return Value::from_bytes(json.payload()); }
};

using PathItems = std::vector<PathItem>;

class PathEvaluator {
 public:
  struct Options {
    // An object, which gives the values of the path's variables.
    std::optional<JsonView> variables;
    bool is_silent = false;
    // Whether a datetime without a zone may be taken to be in the session's.
    bool uses_zone = false;
  };

  // The items borrow from the document, the path, the variables and `arena`.
  PathEvaluator(JsonPath path, JsonView document, const Options& options,
                const EvalContext& context, Arena& arena);

  // After a silent failure, those that came before it.
  PathItems query();
  // Nullopt after a silent failure.
  std::optional<bool> exists();

 private:
  enum class Flow : std::uint8_t { kGoOn, kStopped, kFailed };
  // Nullopt is unknown.
  using Truth = std::optional<bool>;

  // What a step inherits from the steps around it and before it.
  struct Scope {
    // The value of @.
    const PathItem* current = nullptr;
    // The size of the array that is being subscripted.
    std::int64_t array_size = 0;
    bool is_silent = false;
    // In lax mode and after .**, an accessor that does not fit its item gives nothing.
    bool ignores_misfits = false;
    // Null if it matters only whether there is an item, which then stops the walk.
    PathItems* sink = nullptr;
  };

  // Chains and accessors: path_evaluator.cpp.
  Flow walk(Bytes steps, const PathItem& item, const Scope& scope);
  Flow apply(const PathStep& step, const PathItem& item, const Scope& scope);
  Flow for_each_member(JsonView container, FunctionRef<Flow(const PathItem&)> visit);
  Flow select_member(const PathStep& step, const PathItem& item, const Scope& scope);
  Flow select_all(const PathStep& step, const PathItem& item, const Scope& scope);
  Flow select_elements(const PathStep& step, const PathItem& item, const Scope& scope);
  std::optional<std::int64_t> subscript(Bytes expression, const PathItem& array,
                                        const Scope& scope);
  Flow descend(const PathStep& step, const PathItem& item, std::uint32_t level, const Scope& scope);
  JsonView variable(std::string_view name) const;
  // With `unwraps`, in lax mode an array gives its elements instead. Nullopt after a failure.
  std::optional<PathItems> gather(Bytes expression, const PathItem& item, Scope scope,
                                  bool unwraps);
  Truth has_item(Bytes expression, const PathItem& item, Scope scope);

  // Predicates and arithmetic: path_operators.cpp.
  Truth test(const PathStep& step, const PathItem& item, Scope scope);
  Truth test_items(const PathStep& step, const PathItem& item, const Scope& scope);
  Truth test_pair(const PathStep& step, const PathItem& left, const PathItem& right) const;
  Flow calculate(const PathStep& step, const PathItem& item, const Scope& scope);
  Flow apply_sign(const PathStep& step, const PathItem& item, const Scope& scope);

  // Methods: path_methods.cpp.
  Flow apply_method(const PathStep& step, const PathItem& item, const Scope& scope);
  Flow to_double(const PathStep& step, const PathItem& item, const Scope& scope);
  Flow to_datetime(const PathStep& step, const PathItem& item, const Scope& scope);
  Flow list_pairs(const PathStep& step, const PathItem& item, const Scope& scope);
  std::int64_t id_of(JsonView object);

  PathItem scalar(JsonKind kind, Bytes payload) {
    return {make_jsonb_scalar(kind, payload, arena_)};
  }
  PathItem number(Value numeric) { return scalar(JsonKind::kNumber, numeric.as_bytes()); }
  PathItem integer(std::int64_t value);

  // In `message`, {} stands for `subject`.
  static Flow fail(const Scope& scope, SqlState state, std::string_view message,
                   std::string_view subject = {});
  static Flow misfit(const Scope& scope, SqlState state, std::string_view message,
                     std::string_view subject = {}) {
    return scope.ignores_misfits ? Flow::kGoOn : fail(scope, state, message, subject);
  }
  // For work that reports a fault of the data by throwing. False after a silent failure.
  static bool attempt(const Scope& scope, FunctionRef<void()> work);

  JsonPath path_;
  PathItem root_;
  Options options_;
  const EvalContext& context_;
  Arena& arena_;
  InterruptPacer pacer_;
  std::int64_t made_object_count_ = 0;
};

namespace path_state {
inline constexpr SqlState kInvalidDatetimeArgument = sql_state("22031");
inline constexpr SqlState kInvalidSubscript = sql_state("22033");
inline constexpr SqlState kNonNumericItem = sql_state("22036");
inline constexpr SqlState kSingletonRequired = sql_state("22038");
inline constexpr SqlState kArrayNotFound = sql_state("22039");
inline constexpr SqlState kMemberNotFound = sql_state("2203A");
inline constexpr SqlState kNumberNotFound = sql_state("2203B");
inline constexpr SqlState kObjectNotFound = sql_state("2203C");
}  // namespace path_state

}  // namespace sw
