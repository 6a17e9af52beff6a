#include "binder/write/write_target.h"

#include <algorithm>
#include <set>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/name_lookup.h"
#include "binder/query/ranges.h"
#include "binder/rewriter.h"
#include "binder/write/written_view.h"
#include "catalog/catalog_session.h"
#include "catalog/stored_expression.h"
#include "catalog/triggers.h"

namespace sw {
namespace {

constexpr SqlState kGeneratedAlways = sql_state("428C9");

bool is_default_keyword(const ast::Expr& expr) { return expr.as<ast::Default>() != nullptr; }

// One term for each column assigned. That of a DEFAULT has no expression.
std::vector<Term> bind_assigned_values(const ast::Assignment& assignment, ExprBinder& binder,
                                       std::vector<ComputedColumn>& shared) {
  const ast::Expr& value = *assignment.value;
  if (!assignment.parenthesized) return {is_default_keyword(value) ? Term() : binder.bind(value)};

  std::vector<Term> terms;
  const auto* subquery = value.as<ast::Subquery>();
  if (const auto* row = value.as<ast::Row>()) {
    terms = binder.bind_list_with_defaults(row->fields);
  } else if (subquery != nullptr && subquery->kind == ast::Subquery::Kind::kScalar) {
    terms = binder.bind_row_subquery(value, shared);
  } else {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "source for a multiple-column UPDATE item must be a sub-SELECT or ROW() "
                   "expression")
        .at(start_of(value));
  }
  if (terms.size() != assignment.columns.size()) {
    throw SqlError(SqlState::kSyntaxError, "number of columns does not match number of values")
        .at(start_of(value));
  }
  return terms;
}

ExprPtr bind_updated_value(const Column& column, const Term& term, StatementState& statement) {
  if (term.expr == nullptr) return default_value_of(column, statement);
  const ExprPtr value = statement.coercer.assign(term, column.name, column.type);
  if (column.generated != nullptr || column.identity == Column::Identity::kAlways) {
    throw generated_always_error(
        column, fmt::format("column \"{}\" can only be updated to DEFAULT", column.name));
  }
  return statement.literals.lift(value);
}

Privileges write_named_by(std::string_view verb) {
  if (verb == "update") return privilege::kUpdate;
  return verb == "delete from" ? privilege::kDelete : privilege::kInsert;
}

TableSource open_table_beneath(const ViewPtr& view, const ast::TableRef& reference,
                               std::string_view verb, Scope& scope) {
  StatementState& statement = scope.statement;
  scope.written_view =
      statement.context.rewriter.open_for_writing(view, write_named_by(verb), statement);
  NamedRelation named{scope.written_view->table()};
  for (const Column& column : named.relation->columns) named.column_names.push_back(column.name);
  const TableSource table = add_table_range(named, {.name = {.name = named.relation->name}}, scope);
  scope.ranges.pop_back();

  FromRange range{.name = view->name,
                  .schema = statement.context.catalog.snapshot()->schema_name_of(*view)};
  scope.written_view->show_through(range, table);
  add_range(std::move(range), reference.alias, scope);
  return table;
}

}  // namespace

TableSource open_write_target(const ast::TableRef& reference, std::string_view verb, Scope& scope) {
  const NamedRelation named = open_relation(reference, LockMode::kRowExclusive, scope.statement);
  const Relation& relation = *named.relation;
  if (relation.shown_kind() == ObjectKind::kMaterializedView) {
    throw SqlError(
        verb == "merge into" ? SqlState::kFeatureNotSupported : SqlState::kWrongObjectType,
        fmt::format("cannot change materialized view \"{}\"", relation.name));
  }
  if (relation.kind == ObjectKind::kTable ||
      (verb != "merge into" &&
       (writes_by_trigger(*scope.statement.context.catalog.snapshot(), relation.oid) &
        write_named_by(verb)) != 0)) {
    return scope.statement.write_targets.emplace_back(add_table_range(named, reference, scope));
  }
  if (relation.kind == ObjectKind::kSequence) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("cannot change sequence \"{}\"", relation.name));
  }
  const bool is_view = relation.kind == ObjectKind::kView;
  if (is_view && verb != "merge into") {
    return open_table_beneath(entry_cast<ViewEntry>(named.relation), reference, verb, scope);
  }
  throw SqlError(
      SqlState::kFeatureNotSupported,
      fmt::format("cannot {} {} \"{}\"", verb, is_view ? "view" : "system relation", relation.name))
      .detail(is_view ? "MERGE needs a table." : "System relations are read-only.");
}

const Relation& named_target(const TableSource& target, const Scope& scope) {
  return scope.written_view ? scope.written_view->as_inserted() : *target.relation;
}

ColumnNo find_target_column(const Relation& table, const ast::ColumnTarget& target) {
  const std::optional<ColumnNo> number = table.find_column(target.name);
  if (!number) {
    throw SqlError(
        SqlState::kUndefinedColumn,
        fmt::format("column \"{}\" of relation \"{}\" does not exist", target.name, table.name))
        .at(target.offset);
  }
  return *number;
}

ExprPtr default_value_of(const Column& column, const StatementState& statement) {
  return default_value_of(column, *statement.context.catalog.snapshot());
}

SqlError default_in_part_error(const ast::ColumnTarget& target) {
  const bool is_field = std::holds_alternative<ast::FieldSelection>(target.steps.front());
  return SqlError(
             SqlState::kFeatureNotSupported,
             fmt::format("cannot set {} to DEFAULT", is_field ? "a subfield" : "an array element"))
      .at(target.offset);
}

SqlError generated_always_error(const Column& column, std::string message) {
  const std::string_view kind = column.generated != nullptr
                                    ? "a generated column"
                                    : "an identity column defined as GENERATED ALWAYS";
  return SqlError(kGeneratedAlways, std::move(message))
      .detail(fmt::format("Column \"{}\" is {}.", column.name, kind));
}

SetList bind_assignments(std::span<const ast::Assignment> assignments, const Relation& written,
                         Scope& scope) {
  const Relation& table = scope.written_view ? scope.written_view->as_updated() : written;
  scope.statement.note_privileges(table.oid, privilege::kUpdate);
  ExprBinder binder(scope, clause::kUpdateSet);
  std::vector<ComputedColumn> shared;
  std::vector<Assignment> result;
  std::set<ColumnNo> in_parts;
  for (const ast::Assignment& assignment : assignments) {
    const std::vector<Term> values = bind_assigned_values(assignment, binder, shared);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const ast::ColumnTarget& target = assignment.columns[i];
      if (system_column_type(target.name) != nullptr) {
        throw SqlError(SqlState::kFeatureNotSupported,
                       fmt::format("cannot assign to system column \"{}\"", target.name))
            .at(target.offset);
      }
      const ColumnNo number = find_target_column(table, target);
      const Column& column = table.columns[number];
      auto earlier = std::ranges::find(result, number, &Assignment::column);
      const bool is_whole = target.steps.empty();
      if (earlier != result.end() && (is_whole || !in_parts.contains(number))) {
        throw SqlError(SqlState::kSyntaxError,
                       fmt::format("multiple assignments to same column \"{}\"", target.name));
      }
      if (is_whole) {
        result.push_back({number, bind_updated_value(column, values[i], scope.statement)});
        continue;
      }
      if (values[i].expr == nullptr) throw default_in_part_error(target);
      if (in_parts.insert(number).second) {
        const FromRange& range = scope.ranges.front();
        const ExprPtr whole = range.table ? make_column(column.type, range.table->id_of(number))
                                          : range.columns[number].value;
        earlier = result.insert(earlier, {number, whole});
      }
      earlier->value = binder.assign_part(earlier->value, target, values[i]);
    }
  }
  // Only the outcome of all the assignments to a column has to satisfy its domain.
  for (Assignment& each : result) {
    if (!in_parts.contains(each.column)) continue;
    each.value = bind_updated_value(table.columns[each.column], {each.value}, scope.statement);
  }
  SetList list{std::move(shared), std::move(result)};
  if (scope.written_view) scope.written_view->redirect(list);
  // Volatile values are drawn in this order, as in PostgreSQL.
  std::ranges::sort(list.items, {}, &Assignment::column);
  return list;
}

}  // namespace sw
