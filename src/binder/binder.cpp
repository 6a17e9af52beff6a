#include "binder/binder.h"

#include "binder/statement_body.h"
#include "binder/write/current_of.h"
#include "parser/ast/statement.h"

namespace sw {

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
  if (options.outline_of != nullptr) state.open_views.push_back(options.outline_of);
  BoundBody body = bind_body(statement, state, nullptr);
  if (options.is_for_cursor) track_cursor_rows(*body.outputs.query, state);

  BoundStatement& result = state.result;
  result.body = std::move(body.body);
  result.returns_rows = body.returns_rows;
  result.result_columns = describe_outputs(body.outputs, state);
  result.parameter_types = state.parameters.finish();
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
