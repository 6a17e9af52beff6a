// A join adds a range of its own, after those of its sides, which takes over their columns. So the
// last range of any FROM item has all the columns of that item.
#include <algorithm>

#include "base/sql_error.h"
#include "binder/expr/expr_binder.h"
#include "binder/expr/inspection.h"
#include "binder/query/from_clause.h"
#include "binder/query/query_draft.h"
#include "binder/query/ranges.h"
#include "binder/view/resolutions.h"

namespace sw {
namespace {

using JoinColumns = std::vector<RangeColumn>;

bool has_column_named(const JoinColumns& columns, const std::string& name) {
  return std::ranges::count(columns, name, &RangeColumn::name) > 0;
}

ast::NameList names_to_merge(const ast::Join& join, const JoinColumns& left,
                             const JoinColumns& right) {
  ast::NameList names = join.using_columns;
  if (!join.natural) return names;
  for (const RangeColumn& column : left) {
    if (has_column_named(right, column.name)) names.push_back(column.name);
  }
  return names;
}

// Removes the column from those of a side.
Term take_join_column(JoinColumns& columns, const std::string& name, std::string_view side,
                      StatementState& statement) {
  const auto found = std::ranges::find(columns, name, &RangeColumn::name);
  if (found == columns.end()) {
    throw SqlError(SqlState::kUndefinedColumn,
                   fmt::format("column \"{}\" specified in USING clause does not exist in {} table",
                               name, side));
  }
  const Term term{found->value};
  columns.erase(found);
  if (has_column_named(columns, name)) {
    throw SqlError(
        SqlState::kAmbiguousColumn,
        fmt::format("common column name \"{}\" appears more than once in {} table", name, side));
  }
  for_each_column(*term.expr, [&](ColumnId id, ColumnType) { statement.note_use(id); });
  return term;
}

ExprPtr merge_join_columns(ast::Join::Kind kind, const Term& left, const Term& right,
                           Coercer& coercer) {
  std::vector<Term> sides{left, right};
  const ColumnType type = coercer.unify(sides, "JOIN/USING");
  if (kind == ast::Join::Kind::kFull) {
    return make_expr(CoalesceNode{}, type, {sides[0].expr, sides[1].expr});
  }
  // For an inner join either side will do, and one that needs no cast is better.
  const bool takes_right = kind == ast::Join::Kind::kRight ||
                           (kind == ast::Join::Kind::kInner && sides[0].expr != left.expr &&
                            sides[1].expr == right.expr);
  return sides[takes_right ? 1 : 0].expr;
}

// Returns the join's columns, the merged ones first, and sets the condition that USING implies.
JoinColumns combine_sides(const ast::Join& join, JoinColumns left, JoinColumns right, Scope& scope,
                          ExprPtr& condition) {
  JoinColumns columns;
  std::vector<ExprPtr> equalities;
  ExprBinder binder(scope, clause::kJoinCondition);
  for (const std::string& name : names_to_merge(join, left, right)) {
    if (has_column_named(columns, name)) {
      throw SqlError(
          SqlState::kDuplicateColumn,
          fmt::format("column name \"{}\" appears more than once in USING clause", name));
    }
    const Term mine = take_join_column(left, name, "left", scope.statement);
    const Term theirs = take_join_column(right, name, "right", scope.statement);
    columns.push_back({name, merge_join_columns(join.kind, mine, theirs, scope.statement.coercer)});
    if (Resolutions* resolutions = scope.statement.resolutions) {
      resolutions->merges[&join][name] = {mine.expr, theirs.expr};
    }
    equalities.push_back(binder.apply_operator({.name = "="}, mine, theirs));
  }
  if (!equalities.empty()) condition = make_and(std::move(equalities));
  columns.insert(columns.end(), left.begin(), left.end());
  columns.insert(columns.end(), right.begin(), right.end());
  return columns;
}

FromItemPtr bind_join_side(const ast::FromItem& side, bool is_nullable, Scope& scope) {
  const Override nullable(scope.in_nullable_side, scope.in_nullable_side || is_nullable);
  return bind_from_item(side, scope);
}

}  // namespace

FromItemPtr bind_join(const ast::Join& join, Scope& scope) {
  using Kind = ast::Join::Kind;
  const bool left_is_nullable = join.kind == Kind::kRight || join.kind == Kind::kFull;
  const bool right_is_nullable = join.kind == Kind::kLeft || join.kind == Kind::kFull;
  JoinSource source{.kind = static_cast<JoinSource::Kind>(join.kind)};

  const std::size_t first = scope.ranges.size();
  source.left = bind_join_side(*join.left, left_is_nullable, scope);
  const std::size_t split = scope.ranges.size();
  for (std::size_t i = first; i < split; ++i) scope.ranges[i].is_off_limits = left_is_nullable;
  source.right = bind_join_side(*join.right, right_is_nullable, scope);
  for (std::size_t i = first; i < split; ++i) scope.ranges[i].is_off_limits = false;
  scope.check_distinct_names(first, split);

  JoinColumns columns = combine_sides(join, scope.ranges[split - 1].columns,
                                      scope.ranges.back().columns, scope, source.condition);
  if (join.on != nullptr) {
    const Override only_the_sides(scope.first_visible, first);
    source.condition = scope.statement.literals.lift_condition(
        ExprBinder(scope, clause::kJoinCondition).bind_condition(join.on));
  }

  for (std::size_t i = first; i < scope.ranges.size(); ++i) {
    scope.ranges[i].columns_are_visible = false;
    if (!join.alias.name.empty()) scope.ranges[i].name_is_visible = false;
  }
  add_range({.columns = std::move(columns), .is_join = true}, join.alias, scope);
  return make_from_item(std::move(source));
}

}  // namespace sw
