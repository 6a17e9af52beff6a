// PREPARE, EXECUTE and DEALLOCATE. They share their statements' names with the protocol.
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "parser/ast/statement.h"
#include "types/domain_type.h"

namespace sw {
namespace {

Value evaluate_argument(const ast::Expr& argument, std::size_t number, const Type* type,
                        SessionState& session, Arena& arena) {
  const ExprScope::Column parameter{fmt::format("${}", number), column_type_of(*type)};
  const CompiledExpr compiled(bind_assigned_expression(argument, ExprUse::kExecuteArgument, {},
                                                       parameter, session.bind_context()));
  EvalContext context = session.eval_context();
  context.arena = &arena;
  return compiled.evaluate({}, context).copy_to(arena);
}

}  // namespace

std::string run_control(const ast::Prepare& prepare, const UtilityCall& call) {
  SessionState& session = call.session;
  if (!is_bindable(*prepare.statement)) throw unsupported("PREPARE of this kind of statement");
  std::vector<const Type*> types;
  for (const ast::TypeName& name : prepare.parameter_types) {
    types.push_back(as_declared(bind_type_name(name, session.bind_context())).type);
  }
  const BindOptions options{.parameter_types = types, .allows_parameters = true};
  session.prepared.add(prepare.name,
                       std::make_shared<PreparedStatement>(session, call.statement->text(),
                                                           prepare.statement, options));
  return "PREPARE";
}

ExecuteTarget resolve_execute(const ast::Execute& execute, SessionState& session, Arena& arena) {
  const SharedStatement statement = session.prepared.get(execute.name);
  if (!statement->is_query()) throw unsupported("EXECUTE of a statement that is not a query");
  const std::vector<const Type*>& types = statement->parameter_types();
  if (execute.arguments.size() != types.size()) {
    throw SqlError(
        SqlState::kSyntaxError,
        fmt::format("wrong number of parameters for prepared statement \"{}\"", execute.name))
        .detail(fmt::format("Expected {} parameters but got {}.", types.size(),
                            execute.arguments.size()));
  }

  const std::span<Value> arguments = arena.allocate_array<Value>(types.size());
  for (std::size_t i = 0; i < types.size(); ++i) {
    arguments[i] = evaluate_argument(*execute.arguments[i], i + 1, types[i], session, arena);
  }
  statement->refresh(session);
  return {statement->query(), arguments};
}

ResultColumns describe_control(const ast::Execute& execute, SessionState& session) {
  const PreparedStatement& statement = *session.prepared.get(execute.name);
  return statement.is_query() ? statement.result_columns(session) : nullptr;
}

std::string run_control(const ast::Execute& execute, const UtilityCall& call) {
  Arena arena;
  const ExecuteTarget target = resolve_execute(execute, call.session, arena);
  return target.query->tag(
      call.session.runner.run_query(target.query, target.arguments, call.rows));
}

std::string run_control(const ast::Deallocate& deallocate, const UtilityCall& call) {
  PreparedStatements& prepared = call.session.prepared;
  if (deallocate.name.empty()) {
    prepared.clear();
    return "DEALLOCATE ALL";
  }
  prepared.get(deallocate.name);
  prepared.remove(deallocate.name);
  return "DEALLOCATE";
}

}  // namespace sw
