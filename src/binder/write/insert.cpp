// INSERT. Each value is cast straight to its column's type, with no common type among rows.
#include <algorithm>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/query/with_clause.h"
#include "binder/statement_body.h"
#include "binder/write/on_conflict.h"
#include "binder/write/write_target.h"

namespace sw {
namespace {

// The rows of a VALUES list that has no clause of its own; otherwise null.
const ast::Values* plain_values_of(const ast::Select& select) {
  const bool has_clause = !select.with.tables.empty() || !select.order_by.empty() || select.limit ||
                          select.offset || !select.locking.empty();
  return has_clause ? nullptr : std::get_if<ast::Values>(&select.body);
}

class InsertBinder {
 public:
  InsertBinder(const ast::Insert& insert, Scope& scope, BoundInsert& bound)
      : insert_(insert),
        scope_(scope),
        statement_(scope.statement),
        table_(*bound.target.relation),
        bound_(bound) {}

  void bind_row() {
    find_columns();
    for (const Column& column : table_.columns) bound_.row.push_back(default_value_of(column));
    if (insert_.source == nullptr) return;

    const Override hide_target(scope_.first_visible, scope_.ranges.size());
    const ast::Values* values = plain_values_of(*insert_.source);
    std::vector<ExprPtr> given;
    if (values == nullptr) {
      given = bind_query(*insert_.source);
    } else if (values->rows.size() == 1) {
      given = bind_single_row(values->rows.front());
    } else {
      given = bind_rows(values->rows);
    }
    for (std::size_t i = 0; i < given.size(); ++i) bound_.row[columns_[i]] = given[i];
  }

 private:
  void find_columns() {
    if (insert_.columns.empty()) columns_ = table_.live_columns();
    for (const ast::ColumnTarget& target : insert_.columns) {
      const ColumnNo number = find_target_column(table_, target);
      if (std::ranges::count(columns_, number) > 0) {
        throw SqlError(SqlState::kDuplicateColumn,
                       fmt::format("column \"{}\" specified more than once", target.name))
            .at(target.offset);
      }
      columns_.push_back(number);
    }
  }

  void check_width(std::span<const Term> terms) const {
    if (terms.size() > columns_.size()) {
      throw SqlError(SqlState::kSyntaxError, "INSERT has more expressions than target columns")
          .at(terms[columns_.size()].offset());
    }
    if (terms.size() < insert_.columns.size()) {
      throw SqlError(SqlState::kSyntaxError, "INSERT has more target columns than expressions")
          .at(insert_.columns[terms.size()].offset);
    }
  }

  ExprPtr assign(const Column& column, const Term& term) const {
    if (term.expr == nullptr) return default_value_of(column);
    const ExprPtr value = statement_.coercer.assign(term, column.name, column.type);
    if (column.identity != Column::Identity::kNone &&
        insert_.overriding == ast::Overriding::kUserValue) {
      return default_value_of(column);
    }
    const bool is_protected_identity = column.identity == Column::Identity::kAlways &&
                                       insert_.overriding == ast::Overriding::kNone;
    if (column.generated != nullptr || is_protected_identity) {
      throw generated_always_error(
          column, fmt::format("cannot insert a non-DEFAULT value into column \"{}\"", column.name))
          .hint(is_protected_identity ? "Use OVERRIDING SYSTEM VALUE to override." : "");
    }
    return statement_.literals.lift(value);
  }

  std::vector<ExprPtr> assign_all(std::span<const Term> terms) const {
    check_width(terms);
    std::vector<ExprPtr> values;
    values.reserve(terms.size());
    for (std::size_t i = 0; i < terms.size(); ++i) {
      values.push_back(assign(table_.columns[columns_[i]], terms[i]));
    }
    return values;
  }

  // Makes `query` the source, and returns references to its outputs.
  std::vector<ExprPtr> read_from(const std::shared_ptr<Query>& query) {
    bound_.source = query;
    std::vector<ExprPtr> references;
    for (const ComputedColumn& target : query->targets) {
      references.push_back(make_column(target.value->type, target.id));
    }
    return references;
  }

  std::vector<ExprPtr> bind_single_row(const ast::ExprList& row) {
    std::vector<ExprPtr> values =
        assign_all(ExprBinder(scope_, clause::kInsertedRow).bind_list_with_defaults(row));
    if (scope_.expansions.empty()) return values;

    const std::shared_ptr<Query> query = select_from(FromItemPtr(), std::move(values), statement_);
    query->expansions = std::exchange(scope_.expansions, {});
    return read_from(query);
  }

  std::vector<ExprPtr> bind_rows(std::span<const ast::ExprList> rows) {
    ExprBinder binder(scope_, clause::kValues);
    ValuesSource source;
    source.rows.reserve(rows.size());
    for (const ast::ExprList& row : rows) {
      const std::vector<Term> terms = binder.bind_list_with_defaults(row);
      if (!source.rows.empty() && terms.size() != source.rows.front().size()) {
        throw SqlError(SqlState::kSyntaxError, "VALUES lists must all be the same length")
            .at(start_of(*row.front()));
      }
      source.rows.push_back(assign_all(terms));
    }

    std::vector<ExprPtr> references;
    for (std::size_t i = 0; i < source.rows.front().size(); ++i) {
      const ColumnType type = table_.columns[columns_[i]].type;
      const ColumnId id = statement_.add_column(fmt::format("\"*VALUES*\".column{}", i + 1));
      source.columns.push_back({id, type});
      references.push_back(make_column(type, id));
    }
    return read_from(select_from(make_from_item(std::move(source)), references, statement_));
  }

  std::vector<ExprPtr> bind_query(const ast::Select& select) {
    QueryDraft draft = draft_query(select, statement_, &scope_);
    std::vector<Term> terms;
    for (std::size_t i = 0; i < draft.outputs.size(); ++i) {
      if (i < columns_.size() && draft.output(i).is_unknown()) {
        const Column& column = table_.columns[columns_[i]];
        draft.query->targets[i].value =
            statement_.coercer.assign(draft.output(i), column.name, column.type);
      }
      terms.push_back({draft.reference_to(i), draft.outputs[i].source});
    }
    check_width(terms);
    finish_query(draft, statement_);
    bound_.source = draft.query;
    return assign_all(terms);
  }

  const ast::Insert& insert_;
  Scope& scope_;
  StatementState& statement_;
  const Relation& table_;
  BoundInsert& bound_;
  // The columns that the values go to, in order.
  std::vector<ColumnNo> columns_;
};

}  // namespace

BoundBody bind_insert(const ast::Insert& insert, Scope& scope) {
  bind_with_clause(insert.with, scope);
  BoundInsert bound{.target = open_write_target(insert.table, "insert into", scope)};
  InsertBinder(insert, scope, bound).bind_row();
  if (insert.on_conflict) {
    bound.on_conflict = bind_on_conflict(*insert.on_conflict, bound.target, scope);
  }
  QueryDraft outputs = bind_returning(insert.returning, scope);
  bound.returning = outputs.query->targets;
  return {std::move(bound), std::move(outputs), !insert.returning.empty()};
}

}  // namespace sw
