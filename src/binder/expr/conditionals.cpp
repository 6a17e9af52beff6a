// CASE, COALESCE, NULLIF, GREATEST and LEAST.
#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"

namespace sw {

void ExprBinder::reject_sets_in(const Expr& expr, std::string_view construct) const {
  if (scope_.expansions.empty()) return;
  const std::optional<int> offset = scope_.find_mention(
      expr, [this](ColumnId id) { return scope_.expansion_step(id).has_value(); });
  if (!offset) return;
  if (construct == "CASE" || construct == "COALESCE") {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("set-returning functions are not allowed in {}", construct))
        .hint("You might be able to move the set-returning function into a LATERAL FROM item.")
        .at(*offset);
  }
  throw SqlError(SqlState::kDatatypeMismatch,
                 fmt::format("argument of {} must not return a set", construct))
      .at(*offset);
}

ExprPtr ExprBinder::bind_node(const ast::Case& choice, const ast::Expr&) {
  std::vector<ExprPtr> args;
  Term placeholder;
  if (choice.operand != nullptr) {
    args.push_back(coercer_.settle(bind(*choice.operand)));
    placeholder.expr = make_expr(PlaceholderNode{}, args.front()->type);
  }

  std::vector<ExprPtr> conditions;
  // The ELSE comes first, since it has the first say in the result's type.
  std::vector<Term> results{{make_constant({unknown_type()}, Value())}};
  for (const ast::Case::When& when : choice.whens) {
    Term condition = bind(*when.condition);
    if (choice.operand != nullptr) {
      condition.expr =
          apply_operator({.name = "=", .offset = condition.offset()}, placeholder, condition);
    }
    conditions.push_back(coercer_.require(condition, *bool_type(), "CASE/WHEN"));
    reject_sets_in(*conditions.back(), "CASE/WHEN");
    results.push_back(bind(*when.result));
  }
  if (choice.otherwise != nullptr) results.front() = bind(*choice.otherwise);
  const ColumnType type = coercer_.unify(results, "CASE");

  for (std::size_t i = 0; i < conditions.size(); ++i) {
    args.push_back(conditions[i]);
    args.push_back(results[i + 1].expr);
  }
  args.push_back(results.front().expr);
  ExprPtr result = make_expr(CaseNode{choice.operand != nullptr}, type, std::move(args));
  reject_sets_in(*result, "CASE");
  return result;
}

ExprPtr ExprBinder::bind_node(const ast::Conditional& conditional, const ast::Expr& expr) {
  using Kind = ast::Conditional::Kind;
  std::vector<Term> terms;
  for (const ast::ExprPtr& argument : conditional.arguments) terms.push_back(bind(*argument));

  if (conditional.kind == Kind::kNullIf) {
    ResolvedCall call = resolve_operator({.name = "=", .offset = expr.offset}, terms);
    const ColumnType type = without_domain(call.args.front()->type);
    return make_expr(NullIfNode{call.function}, type, std::move(call.args));
  }

  const bool is_coalesce = conditional.kind == Kind::kCoalesce;
  const bool is_greatest = conditional.kind == Kind::kGreatest;
  const std::string_view extreme = is_greatest ? "GREATEST" : "LEAST";
  const ColumnType type = coercer_.unify(terms, is_coalesce ? "COALESCE" : extreme);
  std::vector<ExprPtr> args;
  for (const Term& term : terms) args.push_back(term.expr);

  if (is_coalesce) {
    ExprPtr result = make_expr(CoalesceNode{}, type, std::move(args));
    reject_sets_in(*result, "COALESCE");
    return result;
  }
  if (!type.type->is_ordered()) {
    throw SqlError(SqlState::kUndefinedFunction,
                   fmt::format("could not identify a comparison function for type {}",
                               type.type->display_name()));
  }
  return make_expr(MinMaxNode{is_greatest}, type, std::move(args));
}

}  // namespace sw
