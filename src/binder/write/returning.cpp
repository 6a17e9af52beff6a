#include "binder/write/returning.h"

#include <algorithm>

#include "base/sql_error.h"
#include "binder/query/select_list.h"
#include "binder/write/written_view.h"
#include "catalog/entries/relation.h"
#include "types/quoting.h"

namespace sw {
namespace {

bool is_range_name_taken(const Scope& scope, std::string_view name) {
  return std::ranges::any_of(scope.ranges, [&](const FromRange& range) {
    return range.name_is_visible && range.name == name;
  });
}

// Gives the range the target's columns, under ids of their own.
TableSource define_version(FromRange& range, const TableSource& target, Scope& scope) {
  StatementState& statement = scope.statement;
  TableSource version = target;
  version.alias = range.name;
  version.first_id = static_cast<ColumnId>(statement.lineage.size());
  for (ColumnNo number = 0; number < target.column_count; ++number) {
    const Column& column = target.relation->columns[number];
    const ColumnId id = statement.add_column(
        fmt::format("{}.{}", quote_identifier(range.name), quote_identifier(column.name)),
        statement.lineage[target.id_of(number)]);
    if (!column.is_dropped) range.columns.push_back({column.name, make_column(column.type, id)});
  }
  for (ColumnId i = 0; i < kSystemColumnCount; ++i) statement.add_column();
  if (scope.written_view) {
    scope.written_view->show_through(range, version);
    return version;
  }
  range.table = version;
  // To read it is to read the table, which takes SELECT.
  statement.write_targets.push_back(version);
  return version;
}

void add_version_range(std::string name, const TableSource& target,
                       std::optional<TableSource>& version, Scope& scope) {
  scope.ranges.push_back(
      {.name = std::move(name),
       .define_columns = [&target, &version, &scope](
                             FromRange& range) { version = define_version(range, target, scope); },
       .columns_are_visible = false,
       .is_nullable = true});
}

void add_version_ranges(const ast::Returning& syntax, const TableSource& target,
                        RowVersions& versions, Scope& scope) {
  bool is_old_named = false;
  bool is_new_named = false;
  for (const auto& [is_old, name, offset] : syntax.aliases) {
    if (std::exchange(is_old ? is_old_named : is_new_named, true)) {
      throw SqlError(SqlState::kSyntaxError,
                     fmt::format("{} cannot be specified multiple times", is_old ? "OLD" : "NEW"))
          .at(offset);
    }
    if (is_range_name_taken(scope, name)) {
      throw SqlError(SqlState::kDuplicateAlias,
                     fmt::format("table name \"{}\" specified more than once", name))
          .at(offset);
    }
    add_version_range(name, target, is_old ? versions.old_row : versions.new_row, scope);
  }
  // The default names give way to any table that has them.
  if (!is_old_named && !is_range_name_taken(scope, "old")) {
    add_version_range("old", target, versions.old_row, scope);
  }
  if (!is_new_named && !is_range_name_taken(scope, "new")) {
    add_version_range("new", target, versions.new_row, scope);
  }
}

}  // namespace

QueryDraft bind_returning(const ast::Returning& syntax, const TableSource& target,
                          RowVersions& versions, Scope& scope) {
  const std::size_t range_count = scope.ranges.size();
  if (!syntax.targets.empty()) add_version_ranges(syntax, target, versions, scope);
  QueryDraft draft{.query = std::make_shared<Query>()};
  SelectList(scope, draft).bind_targets(syntax.targets, clause::kReturning);
  finish_query(draft, scope.statement);
  // UPDATE's SET list is bound next, and cannot see them.
  scope.ranges.resize(range_count);
  return draft;
}

}  // namespace sw
