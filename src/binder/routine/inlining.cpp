#include "binder/routine/inlining.h"

#include <algorithm>

#include "binder/routine/sql_body.h"
#include "catalog/catalog_session.h"
#include "expr/fold.h"
#include "parser/ast/statement.h"
#include "txn/transaction.h"

namespace sw {
namespace {

// Functions that call each other several times could otherwise grow a statement exponentially.
// This also ends recursion, whose calls stay calls.
constexpr int kMaxInliningDepth = 3;
constexpr std::uint32_t kMaxInlinedNodes = 300;

bool may_be_inlined(const RoutineEntry& routine, const CatalogSnapshot& catalog) {
  const Oid result = routine.result.type->oid();
  // An index holds the call, and serves only a query that holds it too.
  return routine.language == RoutineEntry::Language::kSql && !routine.is_security_definer &&
         routine.settings.empty() && routine.function->output_columns.empty() &&
         result != type_oid::kRecord && result != type_oid::kVoid &&
         catalog.dependents_of(routine.oid, ObjectKind::kIndex).empty();
}

bool is_select_without_from(const ast::Statement& statement) {
  const auto* select = statement.as<ast::Select>();
  const auto* core = select == nullptr ? nullptr : std::get_if<ast::SelectCore>(&select->body);
  return core != nullptr && core->from.empty();
}

// Whether it is NULL whenever one of the parameters that it reads is.
bool passes_nulls_on(const Expr& body) {
  bool passes = true;
  walk(body, [&](const Expr& node) {
    const auto* call = node.as<CallNode>();
    const auto* cast = node.as<CastNode>();
    passes &= node.as<ConstantNode>() || node.as<ParameterNode>() ||
              (cast != nullptr && cast->method != CastNode::Method::kDomain) ||
              (call != nullptr && call->function->is_strict);
  });
  return passes;
}

// A call evaluates each argument exactly once, and the body may do so any number of times.
bool takes_arguments_in_place(const Expr& body, std::span<const ExprPtr> arguments,
                              bool is_strict) {
  std::vector<int> uses(arguments.size());
  walk(body, [&](const Expr& node) {
    if (const auto* parameter = node.as<ParameterNode>()) ++uses[parameter->index];
  });
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Expr& argument = *arguments[i];
    const bool is_cheap = argument.size <= 2 && !argument.as<SubqueryNode>();
    if (has_effects(argument) || (uses[i] > 1 && !is_cheap) || (uses[i] == 0 && is_strict)) {
      return false;
    }
  }
  return !is_strict || passes_nulls_on(body);
}

ExprPtr bind_inlined_body(const RoutineEntry& routine, std::span<const ExprPtr> arguments,
                          StatementState& statement) {
  const std::vector<BodyStatement> statements = statements_of(routine);
  if (statements.size() != 1 || !is_select_without_from(*statements.front().syntax)) return nullptr;
  std::vector<const Type*> argument_types;
  for (const ExprPtr& argument : arguments) argument_types.push_back(argument->type.type);
  const CallTypes types(routine, argument_types);
  ParameterNames names(routine, types);
  const BoundStatement bound = bind_statement(*statements.front().syntax, statement.context,
                                              {.outline_of = statements.front().outline.get(),
                                               .variables = &names,
                                               .inlining_depth = *statement.inlining_depth + 1});
  const ExprPtr value = sole_expression_of(bound);
  if (value == nullptr || !bound.is_cacheable || value->size > kMaxInlinedNodes) return nullptr;

  const ExprPtr result =
      rewrite(bind_sql_result(routine, types, &bound.result_columns, statement.context),
              [&](const Expr& node) { return node.as<ColumnNode>() ? value : nullptr; });
  if (volatility_of(*result) > routine.volatility ||
      !takes_arguments_in_place(*result, arguments, routine.is_strict)) {
    return nullptr;
  }
  for (const UserFunctionPtr& called : bound.routines) statement.note_call(*called);
  return make_cast(result, types.result, /*is_explicit=*/result->type != types.result);
}

}  // namespace

ExprPtr inline_call(const UserFunction& function, std::span<const ExprPtr> arguments,
                    StatementState& statement) {
  if (!statement.inlining_depth || *statement.inlining_depth >= kMaxInliningDepth) return nullptr;
  const CatalogSnapshotPtr catalog = statement.context.catalog.snapshot();
  const RoutinePtr routine = catalog->find<RoutineEntry>(function.oid);
  if (routine == nullptr || routine->returns_set || !may_be_inlined(*routine, *catalog)) {
    return nullptr;
  }
  ExprPtr body;
  try {
    body = bind_inlined_body(*routine, arguments, statement);
  } catch (const SqlError& error) {
    // A mistake in the body is for the call to report, if it is ever made.
    if (!to_string(error.state()).starts_with("42")) throw SqlError(error).within(routine->source);
  }
  if (body == nullptr) return nullptr;
  return rewrite(body, [&](const Expr& node) -> ExprPtr {
    const auto* parameter = node.as<ParameterNode>();
    return parameter == nullptr ? nullptr : arguments[parameter->index];
  });
}

}  // namespace sw
