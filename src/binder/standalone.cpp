// Expressions that stand outside any query.
#include <array>

#include "base/sql_error.h"
#include "binder/binder.h"
#include "binder/expr/expr_binder.h"
#include "catalog/catalog_session.h"
#include "catalog/row_types.h"
#include "expr/fold.h"

namespace sw {
namespace {

struct UseRules {
  const Clause* clause = nullptr;
  // The error if the expression must be immutable and is not.
  std::string_view if_mutable;
};

const UseRules& rules_of(ExprUse use) {
  static constexpr std::array<UseRules, 8> kRules{{
      {&clause::kDefault},
      {&clause::kCheck},
      {&clause::kIndexKey, "functions in index expression must be marked IMMUTABLE"},
      {&clause::kIndexPredicate, "functions in index predicate must be marked IMMUTABLE"},
      {&clause::kGenerated, "generation expression is not immutable"},
      {&clause::kTransform},
      {&clause::kExecuteArgument},
      {&clause::kCopyWhere},
  }};
  return kRules.at(static_cast<std::size_t>(use));
}

ExprPtr assign_standalone(const Term& term, ExprUse use, const ExprScope::Column& column,
                          Coercer& coercer) {
  const bool is_default = use == ExprUse::kDefault || use == ExprUse::kGenerated;
  return coercer.assign(term, column.name, column.type,
                        is_default ? "default expression" : "expression");
}

// Null while the catalog does not have the relation with just these columns.
const Type* row_type_for(const FromRange& range, Oid row_type, CatalogSession& catalog) {
  const Type* type = row_type == kNoOid ? nullptr : catalog.find_type(row_type);
  const auto is_alike = [](const RangeColumn& column, const CompositeAttribute& attribute) {
    return column.value->type == attribute.type;
  };
  return type != nullptr &&
                 std::ranges::equal(range.columns, attributes_of(catalog, *type), is_alike)
             ? type
             : nullptr;
}

// `column` is null unless the result is to be stored in one.
ExprPtr bind_standalone(const ast::Expr& expr, ExprUse use, const ExprScope& names,
                        const ExprScope::Column* column, const BindContext& context) {
  StatementState statement(context, {});
  Scope scope(statement, nullptr);
  FromRange& range = scope.ranges.emplace_back(FromRange{.name = names.table_name});
  for (const ExprScope::Column& named : names.columns) {
    // Ids count from zero, so each is its column's position.
    const ColumnId id = statement.add_column();
    if (!named.name.empty()) range.columns.push_back({named.name, make_column(named.type, id)});
  }

  range.row_type = row_type_for(range, names.row_type, context.catalog);

  const UseRules& rules = rules_of(use);
  const Term term = ExprBinder(scope, *rules.clause).bind(expr);
  ExprPtr result;
  if (column != nullptr) {
    result = assign_standalone(term, use, *column, statement.coercer);
  } else if (rules.clause->keyword.empty()) {
    result = statement.coercer.settle(term);
  } else {
    result = statement.coercer.require(term, *bool_type(), rules.clause->keyword);
  }
  // As in PostgreSQL 15, the cast to a generated column's type does not count.
  if (!rules.if_mutable.empty() && volatility_of(*term.expr) != Volatility::kImmutable) {
    throw SqlError(SqlState::kInvalidObjectDefinition, std::string(rules.if_mutable));
  }
  return result;
}

}  // namespace

ExprScope scope_of(const Relation& relation) {
  ExprScope scope{.table_name = relation.name, .row_type = relation.row_type};
  for (const Column& column : relation.columns) scope.columns.push_back({column.name, column.type});
  return scope;
}

ExprPtr bind_expression(const ast::Expr& expr, ExprUse use, const ExprScope& scope,
                        const BindContext& context) {
  return bind_standalone(expr, use, scope, nullptr, context);
}

ExprPtr bind_assigned_expression(const ast::Expr& expr, ExprUse use, const ExprScope& scope,
                                 const ExprScope::Column& column, const BindContext& context) {
  return bind_standalone(expr, use, scope, &column, context);
}

ExprPtr bind_parameter_default(const ast::Expr& expr, ColumnType type, const BindContext& context) {
  StatementState statement(context, {});
  Scope scope(statement, nullptr);
  const Term term = ExprBinder(scope, clause::kParameterDefault).bind(expr);
  if (is_polymorphic(*type.type)) return term.expr;
  return statement.coercer.require(term, *type.type, "DEFAULT");
}

ExprPtr cast_for_assignment(const ExprPtr& value, ColumnType type, const BindContext& context) {
  StatementState statement(context, {});
  return statement.coercer.try_cast({value}, type, CastContext::kAssignment);
}

}  // namespace sw
