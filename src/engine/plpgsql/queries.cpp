// Statements of SQL, written out or built as text; CALL and DO; COMMIT and ROLLBACK.
#include <algorithm>

#include <fmt/format.h>

#include "engine/plpgsql/interpreter.h"
#include "parser/ast/statement.h"
#include "parser/parser.h"
#include "types/builtin_types.h"
#include "types/quoting.h"

namespace sw::plpgsql {
namespace {

// Null unless the argument is just a variable.
const ParameterNode* variable_passed_as(const Expr& argument) {
  const Expr* bare = &argument;
  const auto is_implicit_cast = [](const Expr& expr) {
    const auto* call = expr.as<CallNode>();
    const auto* cast = expr.as<CastNode>();
    return cast ? !cast->is_explicit : call && call->syntax == CallNode::Syntax::kImplicitCast;
  };
  while (is_implicit_cast(*bare)) bare = bare->args.front().get();
  return bare->as<ParameterNode>();
}

}  // namespace

void Interpreter::with_statements(const QuerySource& query, FunctionRef<void(const Ready&)> work) {
  if (!query.is_dynamic) {
    Ready ready{binding_of(query.sql)};
    ready.parameters = parameters_of(*ready.bound);
    return in_text(query.sql, [&] { work(ready); });
  }

  const std::optional<std::string> text = evaluate_text(query.sql);
  if (!text)
    throw SqlError(SqlState::kNullValueNotAllowed, "query string argument of EXECUTE is null");
  const std::span<Value> arguments = store_.scratch.allocate_array<Value>(query.arguments.size());
  std::vector<const Type*> types;
  for (const Sql& sql : query.arguments) {
    const Typed argument = evaluate(sql);
    arguments[types.size()] = argument.value;
    types.push_back(argument.type.type);
  }
  const SourceText source = std::make_shared<const std::string>(*text);
  in_text({.kind = Sql::Kind::kStatement, .text = *text}, [&] {
    for (const ast::StatementPtr& syntax : parse(*source)) {
      const Ready ready{std::make_shared<BoundSql>(), arguments};
      ready.bound->statement =
          std::make_shared<PreparedStatement>(session_, source, syntax,
                                              BindOptions{.parameter_types = types,
                                                          .allows_parameters = true,
                                                          .takes_only_declared = true,
                                                          .is_for_cursor = query.sql.is_for_cursor,
                                                          .trigger = trigger_});
      work(ready);
    }
  });
}

Interpreter::Flow Interpreter::run(const RunSql& statement) {
  const bool has_into = !statement.into.empty();
  const bool is_dynamic = statement.query.is_dynamic;
  std::optional<Row> first;
  SinkOf keep_first([&](Row row) {
    if (first || !has_into) return;
    const std::span<Value> copy = store_.scratch.allocate_array<Value>(row.size());
    for (std::size_t i = 0; i < row.size(); ++i) copy[i] = row[i].copy_to(store_.scratch);
    first = copy;
  });

  Ready last;
  ShapePtr shape;
  std::uint64_t count = 0;
  with_statements(statement.query, [&](const Ready& ready) {
    const SharedStatement& prepared = ready.bound->statement;
    shape =
        ready.bound->shape ? ready.bound->shape : shape_of_rows(prepared->result_columns(session_));
    first.reset();
    const bool stops_early = has_into && !is_dynamic;
    count = inner_.run(prepared, ready.parameters, keep_first,
                       stops_early ? (statement.is_strict ? 2 : 1) : Execution::kAllRows);
    last = ready;
  });
  row_count_ = count;
  if (!is_dynamic && last.bound->statement->is_query()) set_found(count > 0);

  if (has_into) {
    if (shape == nullptr) {
      throw SqlError(SqlState::kSyntaxError, "INTO used with a command that cannot return data");
    }
    check_row_count(statement, last, count);
    assign_row(statement.into, shape, first);
  } else if (shape != nullptr && !is_dynamic && !statement.is_perform) {
    SqlError error(SqlState::kSyntaxError, "query has no destination for result data");
    if (last.bound->statement->syntax()->as<ast::Select>() == nullptr) throw error;
    throw error.hint("If you want to discard the results of a SELECT, use PERFORM instead.");
  }
  return Flow::kNext;
}

void Interpreter::check_row_count(const RunSql& statement, const Ready& ready,
                                  std::uint64_t count) {
  // A write has no order, so none of its rows is the first.
  const PreparedStatement& prepared = *ready.bound->statement;
  const bool is_write =
      !statement.query.is_dynamic && prepared.is_query() && !prepared.syntax()->as<ast::Select>();
  if (count == 1 || !(statement.is_strict || (is_write && count > 1))) return;

  SqlError error = count == 0 ? SqlError(sql_state("P0002"), "query returned no rows")
                              : SqlError(sql_state("P0003"), "query returned more than one row");
  if (count > 1 && !statement.query.is_dynamic)
    error.hint("Make sure the query returns a single row, or use LIMIT 1.");
  if (!program_.prints_strict_parameters &&
      session_.settings.show("plpgsql.print_strict_params") != "on") {
    throw error;
  }
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < ready.parameters.size(); ++i) {
    const Value value = ready.parameters[i];
    const std::string name = statement.query.is_dynamic
                                 ? fmt::format("${}", i + 1)
                                 : program_.variables[ready.bound->uses[i].variable].name;
    shown.push_back(name + " = " +
                    (value.is_null() ? "NULL"
                                     : quote_literal(to_text(*prepared.parameter_types()[i], value,
                                                             context_.format))));
  }
  if (!shown.empty()) error.detail(fmt::format("parameters: {}", fmt::join(shown, ", ")));
  throw error;
}

Interpreter::Flow Interpreter::run(const RunRoutine& statement) {
  if (const auto* block = statement.sql.syntax->as<ast::Do>()) {
    in_text(statement.sql, [&] { session_.routines.run_block(*block, may_end_transaction()); });
    return Flow::kNext;
  }
  const std::shared_ptr<BoundSql> bound = binding_of(statement.sql);
  const Expr& call = *bound->statement->query()->bound().procedure_call;
  const std::vector<Target> targets = output_targets(*bound, call);
  EvalContext context = context_;
  context.parameters = parameters_of(*bound);
  Row outputs;
  in_text(statement.sql, [&] {
    outputs = session_.routines.call_procedure(call, context, may_end_transaction());
  });
  const std::vector<ResultColumn>& columns = bound->statement->query()->bound().result_columns;
  for (std::size_t i = 0; i < outputs.size(); ++i)
    assign(targets[i], {outputs[i], columns[i].type});
  return Flow::kNext;
}

std::vector<Target> Interpreter::output_targets(const BoundSql& bound, const Expr& call) {
  const RoutinePtr procedure =
      session_.catalog.snapshot()->find<RoutineEntry>(function_of(call)->oid);
  std::vector<Target> targets;
  for (std::size_t i = 0; procedure != nullptr && i < call.args.size(); ++i) {
    const RoutineParameter& parameter = procedure->parameters[i];
    if (!parameter.is_output()) continue;
    const ParameterNode* passed = variable_passed_as(*call.args[i]);
    if (passed == nullptr) {
      throw SqlError(
          SqlState::kSyntaxError,
          fmt::format("procedure parameter {} is an output parameter but corresponding "
                      "argument is not writable",
                      parameter.name.empty() ? std::to_string(i + 1) : '"' + parameter.name + '"'));
    }
    const VariableUse& use = bound.uses[passed->index];
    if (const Variable& variable = program_.variables[use.variable]; variable.is_constant) {
      throw constant_assigned(variable);
    }
    targets.push_back({use.variable, use.field ? use.shape->fields[*use.field].name : ""});
  }
  return targets;
}

Interpreter::Flow Interpreter::run(const EndTransaction& end) {
  if (!may_end_transaction()) {
    throw SqlError(SqlState::kInvalidTransactionTermination,
                   invocation_.may_end_transaction
                       ? fmt::format("cannot {} while a subtransaction is active",
                                     end.commits ? "commit" : "roll back")
                       : "invalid transaction termination");
  }
  for (Portal* portal : session_.routines.loop_portals()) portal->store_rows();
  const TransactionMode mode = session_.settings.transaction_mode();
  session_.block.start_another(end.commits);
  if (end.chains) session_.block.set_mode(mode);
  return Flow::kNext;
}

}  // namespace sw::plpgsql
