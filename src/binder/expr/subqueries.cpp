// Queries inside expressions.
#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/query_draft.h"

namespace sw {

QueryDraft ExprBinder::draft_subquery(const ast::Subquery& subquery, int offset) {
  if (!clause_.subquery_refusal.empty()) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   fmt::format("cannot use subquery in {}", clause_.subquery_refusal))
        .at(offset);
  }
  QueryDraft draft = draft_query(*subquery.query, statement_, &scope_);
  finish_query(draft, statement_);
  return draft;
}

ExprPtr ExprBinder::add_subquery(Subquery subquery, std::vector<ExprPtr> operands,
                                 std::span<const OuterColumn> outer_columns, ColumnType type) {
  subquery.operand_count = operands.size();
  std::vector<ExprPtr> args = std::move(operands);
  for (const OuterColumn& outer : outer_columns) {
    subquery.parameters.push_back(outer.column.id);
    args.push_back(make_column(outer.column.type, outer.column.id));
  }
  std::vector<Subquery>& subqueries = statement_.result.subqueries;
  subqueries.push_back(std::move(subquery));
  const auto index = static_cast<std::uint32_t>(subqueries.size() - 1);
  return make_expr(SubqueryNode{index}, type, std::move(args));
}

ExprPtr ExprBinder::bind_node(const ast::Subquery& subquery, const ast::Expr& expr) {
  const bool may_repeat = &clause_ == &clause::kGroupBy || &clause_ == &clause::kOrderBy ||
                          &clause_ == &clause::kDistinctOn;
  if (!scope_.written_subqueries || (!may_repeat && &clause_ != &clause::kSelectList)) {
    return bind_subquery(subquery, expr.offset);
  }
  ExprPtr& written = (*scope_.written_subqueries)[subquery.fingerprint];
  if (written == nullptr || !may_repeat) {
    // Whether another is the same rests on the values of its literals.
    const bool was_pinning = statement_.literals.set_pinning_all(true);
    written = bind_subquery(subquery, expr.offset);
    statement_.literals.set_pinning_all(was_pinning);
  }
  return written;
}

ExprPtr ExprBinder::bind_subquery(const ast::Subquery& subquery, int offset) {
  using Kind = ast::Subquery::Kind;
  QueryDraft draft = draft_subquery(subquery, offset);
  if (subquery.kind == Kind::kAny || subquery.kind == Kind::kAll) {
    return bind_quantified_subquery(subquery, std::move(draft), offset);
  }

  Subquery bound{.kind = Subquery::Kind::kExists, .query = draft.query};
  ColumnType type{bool_type()};
  if (subquery.kind != Kind::kExists) {
    if (draft.outputs.size() != 1) {
      throw SqlError(SqlState::kSyntaxError, "subquery must return only one column").at(offset);
    }
    type = draft.output(0).expr->type;
    bound.kind = subquery.kind == Kind::kArray ? Subquery::Kind::kArray : Subquery::Kind::kScalar;
    if (subquery.kind == Kind::kArray && !type.type->is_array()) {
      type.type = &array_type_of(*type.type, offset);
    }
  }
  return add_subquery(std::move(bound), {}, draft.outer_columns, type);
}

ExprPtr ExprBinder::bind_quantified_subquery(const ast::Subquery& subquery, QueryDraft draft,
                                             int offset) {
  std::vector<Term> left = bind_comparand(*subquery.left, subquery.left->as<ast::Row>() != nullptr);
  if (left.size() != draft.outputs.size()) {
    throw SqlError(SqlState::kSyntaxError, left.size() < draft.outputs.size()
                                               ? "subquery has too many columns"
                                               : "subquery has too few columns")
        .at(offset);
  }
  ast::QualifiedName op = subquery.op;
  op.offset = offset;

  const bool is_any = subquery.kind == ast::Subquery::Kind::kAny;
  Subquery bound{.kind = is_any ? Subquery::Kind::kAny : Subquery::Kind::kAll,
                 .query = draft.query};
  std::vector<ExprPtr> operands;
  std::vector<Term> right;
  for (std::size_t i = 0; i < left.size(); ++i) {
    right.push_back({draft.reference_to(i)});
    // The operand is cast outside, so that the test sees a column of the operator's own type.
    const std::vector<Term> pair{left[i], right[i]};
    operands.push_back(resolve_operator(op, pair).args.front());
    bound.parameters.push_back(statement_.add_column_for(*operands.back()));
    left[i].expr = make_column(operands.back()->type, bound.parameters.back());
  }
  bound.test = compare_rows(op, left, right);
  return add_subquery(std::move(bound), std::move(operands), draft.outer_columns, {bool_type()});
}

// A subquery gives one value, so several outputs travel as a record.
std::vector<Term> ExprBinder::bind_row_subquery(const ast::Expr& expr) {
  QueryDraft draft = draft_subquery(*expr.as<ast::Subquery>(), expr.offset);
  const bool is_packed = draft.outputs.size() != 1;
  std::vector<ExprPtr> fields;
  if (is_packed) {
    for (std::size_t i = 0; i < draft.outputs.size(); ++i) fields.push_back(draft.reference_to(i));
    draft.query =
        select_from(draft.query, {make_expr(RowNode{}, {record_type()}, fields)}, statement_);
  }
  const ColumnType type = draft.query->targets.front().value->type;
  const ExprPtr value = add_subquery({.query = draft.query}, {}, draft.outer_columns, type);
  if (!is_packed) return {{value, &expr}};

  std::vector<Term> terms;
  for (std::uint32_t i = 0; i < fields.size(); ++i) {
    terms.push_back({make_expr(FieldNode{i}, fields[i]->type, {value}), &expr});
  }
  return terms;
}

}  // namespace sw
