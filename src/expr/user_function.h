// One version of a function, a procedure, an aggregate or an operator that a user has defined, as
// expressions and plans know it. Immutable.
//
// It has no body. A call asks the session for whatever has its oid at that moment, so a stored
// expression obeys CREATE OR REPLACE and ALTER without being touched. For the same reason it is
// never strict here: the session tests the arguments.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "expr/aggregate.h"
#include "expr/compiled_expr.h"
#include "expr/function.h"

namespace sw {

struct UserFunction : Function, std::enable_shared_from_this<UserFunction> {
  UserFunction();

  // Also gives it a name, which is empty if it has none.
  void add_parameter(ColumnType type, std::string name, ExprPtr default_value = nullptr);

  // These are `parameters`, `result` and the types of `output_columns`, with their domains.
  std::vector<ColumnType> declared_parameters;
  ColumnType declared_result;
  std::vector<ColumnType> declared_outputs;
  // For each parameter; null if it has none.
  std::vector<ExprPtr> default_values;
  // The last parameter is VARIADIC. The binder gathers its arguments into one array.
  bool gathers_last = false;
  // Its parameters include those that are OUT, as a CALL does.
  bool is_procedure = false;
};

using UserFunctionPtr = std::shared_ptr<const UserFunction>;

// Null if it is built in.
inline const UserFunction* as_user_function(const Function* function) {
  const bool is_users = function != nullptr && function->is_user_defined;
  return is_users ? static_cast<const UserFunction*>(function) : nullptr;
}

// Such an expression can be evaluated only on a session's own thread.
bool calls_user_function(const Expr& expr);

// A user's aggregate, for the types of one call. Its expressions read the state as column 0, and
// the arguments after it.
struct AggregateSteps {
  CompiledExpr transition;
  // A NULL argument skips the row, and the first row that has none starts a NULL state.
  bool is_strict = false;
  OwnedValue initial_state;
  std::optional<CompiledExpr> finish;
};

// A session, as the bodies of routines need it.
class RoutineRunner {
 public:
  virtual ~RoutineRunner() = default;

  virtual Value call(const Call& call) = 0;
  // Each row is one value, even if the function has several output columns.
  virtual std::unique_ptr<FunctionRows> open(const Call& call) = 0;
  virtual std::shared_ptr<const AggregateSteps> steps_of(const Function& aggregate,
                                                         std::span<const Type* const> types) = 0;
  // Of the trigger whose function is running.
  virtual std::unique_ptr<FunctionRows> read_transition_table(bool is_new) = 0;
  // Runs `work` as a SECURITY DEFINER function of that role would.
  virtual void run_as(Oid role, FunctionRef<void()> work) = 0;
};

// Throws 0A000 if there is none.
RoutineRunner& routine_runner_of(const EvalContext& context);

std::unique_ptr<Aggregate> make_user_aggregate(const UserFunction& aggregate,
                                               std::span<const Type* const> types);

}  // namespace sw
