// DO and CALL, from a client or from a routine in SQL. PL/pgSQL runs its own.
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "parser/ast/routine.h"

namespace sw {
namespace {

bool stands_alone(SessionState& session) {
  return !session.block.is_block() && session.routines.call_stack().is_empty();
}

}  // namespace

std::string run_control(const ast::Do& block, const UtilityCall& call) {
  call.session.routines.run_block(block, stands_alone(call.session));
  return "DO";
}

std::string run_control(const ast::CallProcedure& /*procedure*/, const UtilityCall& call) {
  SessionState& session = call.session;
  // The procedure may cause the statement to be bound again.
  const SharedQuery query = call.statement->query();
  Arena arena;
  EvalContext context = session.eval_context();
  context.arena = &arena;
  context.parameters = call.arguments;
  const Row outputs = session.routines.call_procedure(*query->bound().procedure_call, context,
                                                      stands_alone(session));
  if (!outputs.empty()) call.rows.add_row(outputs);
  return "CALL";
}

}  // namespace sw
