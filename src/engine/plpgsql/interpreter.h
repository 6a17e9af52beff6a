// One call of a PL/pgSQL program. It walks the syntax tree, and each group of methods below has a
// source file of its own.
//
// What an expression gives lives in the scratch arena or borrows from a variable, so it lasts only
// until the next statement begins or that variable is assigned.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/plpgsql/compiled_program.h"
#include "engine/routines/inner_statements.h"
#include "engine/session_state.h"

namespace sw::plpgsql {

class Interpreter {
 public:
  Interpreter(CompiledProgram& code, VariableStore& store, const Invocation& invocation);

  Value run();

 private:
  // How a statement has ended. kExit and kContinue are on their way to `jump_target_`.
  enum class Flow : std::uint8_t { kNext, kExit, kContinue, kReturn };

  struct Typed {
    Value value;
    ColumnType type;
  };
  // A statement that is ready to run.
  struct Ready {
    std::shared_ptr<BoundSql> bound;
    Row parameters;
  };

  // control_flow.cpp
  Flow run(const Body& body);
  Flow run(const Block& block);
  Flow run(const Choice& choice);
  Flow run(const Loop& loop);
  Flow run(const Jump& jump);
  void initialize(VariableId variable);
  // Nullopt if the loop is to go on.
  std::optional<Flow> run_round(const Loop& loop);
  Flow run_over(const Forever& range, const Loop& loop);
  Flow run_over(const While& range, const Loop& loop);
  Flow run_over(const OverIntegers& range, const Loop& loop);
  Flow run_over(const OverArray& range, const Loop& loop);

  // expressions.cpp
  // Converts the value to `wanted`, unless that has no type.
  Typed evaluate(const Sql& sql, ColumnType wanted = {});
  // The same, for a `wanted` that has a type. Loops spend their time here.
  Value evaluate_as(const Sql& sql, const ColumnType& wanted) {
    const BoundSql* bound = code_.bound_[sql.number].get();
    if (bound == nullptr || !bound->is_plain || bound->type != wanted || !is_unchanged(*bound))
      return evaluate(sql, wanted).value;
    return bound->expression->evaluate(store_.values.row(), context_);
  }
  bool holds(const Sql& condition);
  std::optional<std::string> evaluate_text(const Sql& sql);
  const std::shared_ptr<BoundSql>& binding_of(const Sql& sql, ColumnType wanted = {});
  bool is_current(BoundSql& bound, ColumnType wanted);
  // An expression takes no lock, so nothing can have changed unless one of these has.
  bool is_unchanged(const BoundSql& bound) const {
    return bound.catalog_version == session_.catalog.latest()->version() &&
           bound.settings_version == session_.settings.version();
  }
  std::shared_ptr<BoundSql> bind(const Sql& sql, ColumnType wanted);
  Row parameters_of(const BoundSql& bound);
  Typed evaluate_as_query(const Sql& sql, const std::shared_ptr<BoundSql>& bound);
  // Runs `work`, and tells an error in it of this text.
  void in_text(const Sql& sql, FunctionRef<void()> work);

  // assignments.cpp
  Flow run(const Assign& assign);
  Value convert(Typed from, ColumnType to);
  // The fields of a non-null, with the shape that they have.
  std::pair<ShapePtr, Row> split(Typed row);
  // NULL for the fields that `from` lacks.
  Row convert_row(Row values, const RecordShape& from, const RecordShape& to);
  // That of a record as a whole has no type.
  ColumnType type_of(const Target& target);
  Typed read(VariableId variable);
  void assign(const Target& target, Typed value);
  void assign_variable(VariableId variable, Typed value);
  // No `values` stands for no row. They must not borrow from the targets.
  void assign_row(std::span<const Target> targets, const ShapePtr& shape,
                  std::optional<Row> values);
  void set_found(bool found) {
    store_.values.borrow(program_.found_variable, Value::from_bool(found));
  }

  // queries.cpp
  Flow run(const RunSql& statement);
  Flow run(const RunRoutine& statement);
  Flow run(const EndTransaction& end);
  // Calls `work` for the query, or for each statement of a dynamic text.
  void with_statements(const QuerySource& query, FunctionRef<void(const Ready&)> work);
  void check_row_count(const RunSql& statement, const Ready& ready, std::uint64_t count);
  // The variables that a CALL passes for its outputs.
  std::vector<Target> output_targets(const BoundSql& bound, const Expr& call);
  bool may_end_transaction() const {
    return invocation_.may_end_transaction && subtransactions_ == 0;
  }

  // cursors.cpp
  Flow run(const OpenCursor& open);
  Flow run(const FetchCursor& fetch);
  Flow run(const CloseCursor& close);
  Flow run_over(const OverRows& range, const Loop& loop);
  Flow run_over(const OverCursor& range, const Loop& loop);
  SharedPortal open_portal(const QuerySource& query, bool scrolls);
  SharedPortal portal_of(VariableId cursor);
  Flow run_over_portal(Portal& portal, std::span<const Target> targets, const Loop& loop);

  // calls.cpp
  Flow run(const Return& statement);
  Flow run(const ReturnQuery& statement);
  void take_arguments();
  void take_trigger(const TriggerCall& trigger);
  Value result_of_outputs();
  Value convert_result(Typed value);
  Value result_for_trigger(const Return& statement);
  std::string describe() const;

  // errors.cpp
  Flow run(const Raise& raise);
  Flow run(const Assert& assertion);
  Flow run(const GetDiagnostics& statement);
  Flow run_guarded(const Block& block);
  std::string format_message(const Raise& raise);

  CompiledProgram& code_;
  const Program& program_;
  SessionState& session_;
  VariableStore& store_;
  const Invocation& invocation_;
  // Null unless this is a trigger's function.
  const TriggerCall* const trigger_;
  InnerStatements inner_;
  EvalContext context_;

  // For an error's context: the statement that is running, or else what is being done at `line_`.
  std::string_view doing_;
  int line_ = 0;
  bool is_at_statement_ = false;

  JumpId jump_target_ = 0;
  Value result_;
  std::uint64_t row_count_ = 0;
  int subtransactions_ = 0;
  // The error whose handler is running.
  const Diagnostic* handled_ = nullptr;
};

// That of the rows of a statement or a cursor. Null for null.
ShapePtr shape_of_rows(const ResultColumns& columns);

}  // namespace sw::plpgsql
