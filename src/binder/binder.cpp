#include "binder/binder.h"

#include "binder/expr/expr_binder.h"
#include "binder/routine/variables.h"
#include "binder/statement_body.h"
#include "binder/write/current_of.h"
#include "parser/ast/statement.h"

namespace sw {
namespace {

void bind_procedure_call(const ast::CallProcedure& call, StatementState& statement) {
  Scope scope(statement, nullptr);
  BoundStatement& result = statement.result;
  result.procedure_call = ExprBinder(scope, clause::kCallArgument).bind_procedure(*call.call);
  for (NamedField& output : statement.fields_of(*result.procedure_call)) {
    result.result_columns.push_back({std::move(output.name), output.type});
  }
  result.returns_rows = !result.result_columns.empty();
}

}  // namespace

bool is_bindable(const ast::Statement& statement) {
  return statement.as<ast::Select>() || statement.as<ast::Insert>() ||
         statement.as<ast::Update>() || statement.as<ast::Delete>() || statement.as<ast::Merge>();
}

BoundBody bind_body(const ast::Statement& syntax, StatementState& statement, Scope* parent,
                    ScopeCte* recursive_cte) {
  if (const auto* select = syntax.as<ast::Select>()) {
    QueryDraft draft = draft_query(*select, statement, parent, {.recursive_cte = recursive_cte});
    finish_query(draft, statement);
    return {.body = QueryPtr(draft.query), .outputs = draft, .returns_rows = true};
  }
  statement.result.writes = true;
  Scope scope(statement, parent);
  if (const auto* insert = syntax.as<ast::Insert>()) return bind_insert(*insert, scope);
  if (const auto* update = syntax.as<ast::Update>()) return bind_update(*update, scope);
  if (const auto* deletion = syntax.as<ast::Delete>()) return bind_delete(*deletion, scope);
  return bind_merge(std::get<ast::Merge>(syntax.node), scope);
}

BoundStatement bind_statement(const ast::Statement& statement, const BindContext& context,
                              const BindOptions& options) {
  StatementState state(context, options);
  state.inlining_depth = options.inlining_depth;
  if (options.outline_of != nullptr) state.open_views.push_back(options.outline_of);

  BoundStatement& result = state.result;
  if (const auto* call = statement.as<ast::CallProcedure>()) {
    bind_procedure_call(*call, state);
  } else {
    BoundBody body = bind_body(statement, state, nullptr);
    if (options.is_for_cursor && statement.as<ast::Select>())
      track_cursor_rows(*body.outputs.query, state);
    result.body = std::move(body.body);
    result.returns_rows = body.returns_rows;
    result.result_columns = describe_outputs(body.outputs, state);
  }
  result.parameter_types = options.variables == nullptr ? state.parameters.finish()
                                                        : options.variables->parameter_types();
  result.lifted = state.literals.lifted();
  result.is_cacheable = !state.literals.has_unstable_constant();
  return std::move(result);
}

Value read_lifted_literal(const LiftedParameter& parameter, std::span<const LiftedLiteral> literals,
                          const FormatContext& format, Arena& arena) {
  const LiftedLiteral& literal = literals[parameter.literal];
  try {
    return parameter.type->parse_text(literal.text, format, arena);
  } catch (SqlError& error) {
    error.at(literal.offset);
    throw;
  }
}

}  // namespace sw
