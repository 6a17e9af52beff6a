#include "binder/scope.h"

#include <algorithm>

#include "base/sql_error.h"

namespace sw {
namespace {

template <typename Columns>
bool has_column_id(const Columns& columns, ColumnId id) {
  return std::ranges::any_of(columns, [id](const auto& column) { return column.id == id; });
}

bool names_clash(const FromRange& left, const FromRange& right) {
  if (!left.name_is_visible || !right.name_is_visible) return false;
  if (left.name.empty() || left.name != right.name) return false;
  // Tables of one name in two schemas can still be told apart.
  return left.schema.empty() || right.schema.empty() || left.schema == right.schema;
}

}  // namespace

void Scope::check_distinct_names(std::size_t first, std::size_t split) const {
  for (std::size_t left = first; left < split; ++left) {
    for (std::size_t right = split; right < ranges.size(); ++right) {
      if (!names_clash(ranges[left], ranges[right])) continue;
      throw SqlError(SqlState::kDuplicateAlias,
                     fmt::format("table name \"{}\" specified more than once", ranges[left].name));
    }
  }
}

void Scope::note_outer(const OuterColumn& outer) {
  for (Scope* scope = this; scope != outer.owner; scope = scope->parent) {
    if (scope->owner_of(outer.column.id) == scope) scope->outer_columns.push_back(outer);
  }
}

Scope* Scope::owner_of(ColumnId id) {
  for (const OuterColumn& outer : outer_columns) {
    if (outer.column.id == id) return outer.owner;
  }
  return this;
}

bool Scope::is_in_every_grouping_set(std::size_t key) const {
  return std::ranges::all_of(grouping_sets,
                             [key](const GroupingSet& set) { return set.contains(key); });
}

bool Scope::is_aggregate(ColumnId id) const {
  return has_column_id(aggregates, id) || has_column_id(grouping_calls, id);
}

bool Scope::is_window_call(ColumnId id) const {
  return std::ranges::any_of(
      windows, [id](const Window& window) { return has_column_id(window.calls, id); });
}

std::optional<std::size_t> Scope::expansion_step(ColumnId id) const {
  for (std::size_t step = 0; step < expansions.size(); ++step) {
    if (has_column_id(expansions[step], id)) return step;
  }
  return std::nullopt;
}

std::optional<int> Scope::find_mention(const Expr& expr,
                                       FunctionRef<bool(ColumnId)> matches) const {
  std::optional<int> offset;
  walk(expr, [&](const Expr& node) {
    const auto* column = node.as<ColumnNode>();
    if (offset || column == nullptr || !matches(column->id)) return;
    offset = -1;
    for (const Mention& mention : mentions) {
      if (mention.expr.get() == &node) offset = mention.offset;
    }
  });
  return offset;
}

}  // namespace sw
