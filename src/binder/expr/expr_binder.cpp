#include "binder/expr/expr_binder.h"

#include "base/sql_error.h"
#include "binder/expr/name_lookup.h"
#include "binder/routine/variables.h"
#include "binder/view/resolutions.h"
#include "catalog/catalog_session.h"

namespace sw {
namespace {

bool is_collatable(const Type& type) {
  if (type.is_array()) return is_collatable(*type.element_type());
  return type.category() == TypeCategory::kString || is_unknown(type);
}

}  // namespace

Term ExprBinder::bind(const ast::Expr& expr) {
  const NestingGuard guard(statement_);
  ExprPtr bound = std::visit([&](const auto& node) { return bind_node(node, expr); }, expr.node);
  check_height(bound->height);
  if (statement_.resolutions != nullptr) statement_.resolutions->note_value(expr, bound);
  return {std::move(bound), &expr};
}

ExprPtr ExprBinder::bind_condition(const ast::ExprPtr& expr) {
  if (expr == nullptr) return nullptr;
  return coercer_.require(bind(*expr), *bool_type(), clause_.keyword);
}

ExprPtr ExprBinder::bind_row_independent(const ast::Expr& expr, const Type& type) {
  return require_row_independent(bind(expr), type);
}

ExprPtr ExprBinder::require_row_independent(const Term& term, const Type& type) {
  ExprPtr value = coercer_.require(term, type, clause_.keyword);
  const auto is_local = [this](ColumnId id) { return scope_.owner_of(id) == &scope_; };
  if (const std::optional<int> offset = scope_.find_mention(*value, is_local)) {
    throw SqlError(SqlState::kInvalidColumnReference,
                   fmt::format("argument of {} must not contain variables", clause_.keyword))
        .at(*offset);
  }
  return value;
}

std::optional<std::vector<NamedTerm>> ExprBinder::try_expand(const ast::Expr& expr) {
  std::optional<std::vector<NamedTerm>> columns = expand(expr);
  if (columns && statement_.resolutions != nullptr) {
    std::vector<Resolutions::StarColumn>& noted = statement_.resolutions->stars[&expr] = {};
    for (const NamedTerm& each : *columns) {
      noted.push_back({{each.name, each.relation, each.column}, each.term.expr});
    }
  }
  return columns;
}

std::optional<std::vector<NamedTerm>> ExprBinder::expand(const ast::Expr& expr) {
  if (const auto* reference = expr.as<ast::ColumnRef>(); reference && reference->star) {
    if (names_variable(*reference, expr.offset)) return expand_variable(*reference, expr);
    std::vector<NamedTerm> terms;
    for (RangeColumn& column : expand_star(scope_, *reference, expr.offset)) {
      terms.push_back({std::move(column.name), {std::move(column.value), &expr}});
    }
    return terms;
  }

  const auto* indirection = expr.as<ast::Indirection>();
  if (indirection == nullptr) return std::nullopt;
  const std::span<const ast::IndirectionStep> steps = indirection->steps;
  const auto* last = std::get_if<ast::FieldSelection>(&steps.back());
  if (last == nullptr || !last->name.empty()) return std::nullopt;
  return split_record(apply_steps(bind(*indirection->operand), steps.first(steps.size() - 1)));
}

void ExprBinder::append_terms(const ast::Expr& expr, std::vector<Term>& terms) {
  if (std::optional<std::vector<NamedTerm>> columns = try_expand(expr)) {
    for (NamedTerm& column : *columns) terms.push_back(std::move(column.term));
  } else {
    terms.push_back(bind(expr));
  }
}

std::vector<Term> ExprBinder::bind_list(const ast::ExprList& exprs) {
  std::vector<Term> terms;
  terms.reserve(exprs.size());
  for (const ast::ExprPtr& expr : exprs) append_terms(*expr, terms);
  return terms;
}

std::vector<Term> ExprBinder::bind_list_with_defaults(const ast::ExprList& exprs) {
  std::vector<Term> terms;
  terms.reserve(exprs.size());
  for (const ast::ExprPtr& expr : exprs) {
    if (expr->as<ast::Default>() != nullptr) {
      terms.push_back({.source = expr.get()});
    } else {
      append_terms(*expr, terms);
    }
  }
  return terms;
}

ExprPtr ExprBinder::mention(ColumnType type, ColumnId id, Scope& owner, int offset) {
  scope_.note_outer({{id, type}, &owner});
  owner.mentions.push_back({make_column(type, id), offset});
  return owner.mentions.back().expr;
}

ExprPtr ExprBinder::bind_node(const ast::Literal& literal, const ast::Expr& expr) {
  switch (literal.kind) {
    case LiteralKind::kBool:
      return make_bool(literal.text == "true");
    case LiteralKind::kInt4:
      return statement_.literals.read(literal.text, {int4_type()}, &expr);
    case LiteralKind::kInt8:
      return statement_.literals.read(literal.text, {int8_type()}, &expr);
    case LiteralKind::kNumeric:
      return statement_.literals.read(literal.text, {numeric_type()}, &expr);
    case LiteralKind::kBits:
      return statement_.literals.read(literal.text, {find_builtin_type(type_oid::kBit)}, &expr);
    case LiteralKind::kString:
      return make_constant({unknown_type()}, Value::from_bytes(literal.text));
    case LiteralKind::kNull:
      break;
  }
  return make_constant({unknown_type()}, Value());
}

ExprPtr ExprBinder::bind_node(const ast::Parameter& parameter, const ast::Expr& expr) {
  if (const ViewQuery* view = statement_.view_query()) {
    return view->constants.at(parameter.number - 1);
  }
  const std::string name[] = {fmt::format("${}", parameter.number)};
  if (statement_.variables != nullptr && statement_.variables->has(name)) {
    return bind_variable(name, expr);
  }
  return statement_.parameters.reference(parameter.number, expr.offset);
}

ExprPtr ExprBinder::bind_node(const ast::ColumnRef& reference, const ast::Expr& expr) {
  if (names_variable(reference, expr.offset)) return bind_variable(reference.names, expr);
  if (!clause_.allows_columns) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("cannot use column reference in {}", clause_.subquery_refusal))
        .at(expr.offset);
  }
  return resolve_column(scope_, reference, expr.offset);
}

ExprPtr ExprBinder::bind_node(const ast::Cast& cast, const ast::Expr& expr) {
  const ColumnType type = resolve_type_name(cast.type, statement_);
  const int offset = expr.offset >= 0 ? expr.offset : cast.type.name.offset;
  if (type.type->is_array() && cast.operand->as<ast::Array>() != nullptr) {
    const ExprPtr array = bind_array(*cast.operand, without_domain(type));
    return coercer_.cast_explicitly({array, cast.operand.get()}, type, offset);
  }
  if (is_polymorphic(*type.type) || type.type->oid() == type_oid::kAny) {
    throw unsupported(fmt::format("a cast to {}", type.type->display_name())).at(offset);
  }

  const Term operand = bind(*cast.operand);
  if (type.type == record_type() && is_composite(operand.type())) return operand.expr;
  ExprPtr value = coercer_.cast_explicitly(operand, type, offset);
  if (value->type == type) return value;
  // The value is as it was, but its type has lost its modifier.
  return make_expr(CastNode{.is_explicit = true}, type, {std::move(value)});
}

ExprPtr ExprBinder::bind_node(const ast::Collate& collate, const ast::Expr& expr) {
  const Term operand = bind(*collate.operand);
  if (!is_collatable(operand.type())) {
    throw SqlError(
        SqlState::kDatatypeMismatch,
        fmt::format("collations are not supported by type {}", operand.type().display_name()))
        .at(expr.offset);
  }
  ast::QualifiedName collation = collate.collation;
  collation.offset = expr.offset;
  bind_collation(collation, statement_.context);
  return operand.expr;
}

ExprPtr ExprBinder::bind_node(const ast::Default&, const ast::Expr& expr) {
  throw SqlError(SqlState::kSyntaxError, "DEFAULT is not allowed in this context").at(expr.offset);
}

ExprPtr ExprBinder::bind_node(const ast::MergeAction&, const ast::Expr& expr) {
  for (Scope* level = &scope_; level != nullptr; level = level->parent) {
    if (const std::optional<ColumnId> action = level->merge_action) {
      return mention({text_type()}, *action, *level, expr.offset);
    }
  }
  throw SqlError(SqlState::kSyntaxError,
                 "MERGE_ACTION() can only be used in the RETURNING list of a MERGE command")
      .at(expr.offset);
}

SortKey make_sort_key(ExprPtr value, const ast::SortItem& item) {
  const bool descending = item.direction == ast::SortDirection::kDescending;
  const bool nulls_first =
      item.nulls == ast::NullsOrder::kDefault ? descending : item.nulls == ast::NullsOrder::kFirst;
  return {std::move(value), descending, nulls_first};
}

Oid bind_collation(const ast::QualifiedName& name, const BindContext& context) {
  const Oid oid = may_be_builtin(name, context)
                      ? context.catalog.find_collation(name.schema, name.name)
                      : kNoOid;
  if (oid != kNoOid) return oid;
  throw unsupported(fmt::format("collation \"{}\"", spell(name)))
      .hint("Text always sorts by code point, as with COLLATE \"C\".")
      .at(name.offset);
}

}  // namespace sw
