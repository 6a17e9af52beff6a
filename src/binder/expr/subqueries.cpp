// Queries inside expressions.
#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/query_draft.h"
#include "types/container/array_rules.h"
#include "types/domain_type.h"

namespace sw {
namespace {

// EXISTS does not compute a select list, which may fail or have effects, unless that can change
// whether there is a row. Requires: the query locks no rows, since its order would choose them.
void drop_select_list(Query& query) {
  const bool decides_rows = !query.aggregates.empty() || query.having != nullptr ||
                            !query.windows.empty() || !query.expansions.empty() ||
                            query.offset != nullptr || query.with_ties;
  if (decides_rows) return;
  query.targets.clear();
  query.output_count = 0;
  query.order_by.clear();
  query.distinct_on.clear();
  query.has_distinct_on = false;
}

std::vector<Term> fields_of_record(const ExprPtr& record, const QueryDraft& draft,
                                   const ast::Expr& source) {
  std::vector<Term> terms;
  for (std::uint32_t i = 0; i < draft.outputs.size(); ++i) {
    terms.push_back({make_expr(FieldNode{i}, draft.output(i).expr->type, {record}), &source});
  }
  return terms;
}

}  // namespace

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
                                 const QueryDraft& draft, ColumnType type) {
  subquery.query = draft.query;
  subquery.operand_count = operands.size();
  std::vector<ExprPtr> args = std::move(operands);
  for (const OuterColumn& outer : draft.outer_columns) {
    subquery.parameters.push_back(outer.column.id);
    args.push_back(make_column(outer.column.type, outer.column.id));
  }
  std::vector<Subquery>& subqueries = statement_.result.subqueries;
  subqueries.push_back(std::move(subquery));
  const auto index = static_cast<std::uint32_t>(subqueries.size() - 1);
  const bool is_volatile = draft.has_effects && !draft.outer_columns.empty();
  return make_expr(SubqueryNode{index, draft.has_effects, is_volatile}, type, std::move(args));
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
    ast::QualifiedName op = subquery.op;
    op.offset = offset;
    const bool is_row = subquery.left->as<ast::Row>() != nullptr;
    return compare_with_rows(
        op, bind_comparand(*subquery.left, is_row),
        subquery.kind == Kind::kAny ? Subquery::Kind::kAny : Subquery::Kind::kAll, draft);
  }

  Subquery bound{.kind = Subquery::Kind::kExists};
  ColumnType type{bool_type()};
  if (subquery.kind == Kind::kExists) {
    if (subquery.query->locking.empty()) drop_select_list(*draft.query);
  } else {
    if (draft.outputs.size() != 1) {
      throw SqlError(SqlState::kSyntaxError, "subquery must return only one column").at(offset);
    }
    type = draft.output(0).expr->type;
    bound.kind = subquery.kind == Kind::kArray ? Subquery::Kind::kArray : Subquery::Kind::kScalar;
    if (subquery.kind == Kind::kArray && !gains_dimension(type)) type = array_type_of(type, offset);
  }
  return add_subquery(std::move(bound), {}, draft, type);
}

ExprPtr ExprBinder::compare_with_rows(const ast::QualifiedName& op, std::vector<Term> left,
                                      Subquery::Kind kind, const QueryDraft& draft) {
  if (left.size() != draft.outputs.size()) {
    throw SqlError(SqlState::kSyntaxError, left.size() < draft.outputs.size()
                                               ? "subquery has too many columns"
                                               : "subquery has too few columns")
        .at(op.offset);
  }
  Subquery bound{.kind = kind};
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
  return add_subquery(std::move(bound), std::move(operands), draft, {bool_type()});
}

ExprPtr ExprBinder::compare_with_only_row(const ast::QualifiedName& op, std::vector<Term> left,
                                          const ast::Expr& right) {
  const QueryDraft draft = draft_subquery(*right.as<ast::Subquery>(), right.offset);
  if (!draft.outer_columns.empty() || left.size() != draft.outputs.size()) {
    return compare_with_rows(op, std::move(left), Subquery::Kind::kScalar, draft);
  }
  // It runs once however often it is mentioned, and its fields can then bound an index scan.
  return compare_rows(op, left, fields_of_record(add_record_subquery(draft), draft, right));
}

std::vector<Term> ExprBinder::bind_row_subquery(const ast::Expr& expr,
                                                std::vector<ComputedColumn>& shared) {
  const QueryDraft draft = draft_subquery(*expr.as<ast::Subquery>(), expr.offset);
  const ExprPtr record = add_record_subquery(draft);
  shared.push_back({statement_.add_column(), record});
  return fields_of_record(make_column(record->type, shared.back().id), draft, expr);
}

// A subquery gives one value, so several outputs travel as a record.
ExprPtr ExprBinder::add_record_subquery(QueryDraft draft) {
  std::vector<ExprPtr> fields;
  for (std::size_t i = 0; i < draft.outputs.size(); ++i) fields.push_back(draft.reference_to(i));
  const ExprPtr record = make_expr(RowNode{}, {record_type()}, std::move(fields));
  draft.query = select_from(draft.query, {record}, statement_);
  return add_subquery({}, {}, draft, record->type);
}

}  // namespace sw
