// A bound query or write: what the binder hands to the planner. It shares
// ownership of the catalog entries that it names, and refers to no syntax tree.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "binder/bound_query.h"
#include "catalog/privileges.h"

namespace sw {

struct IndexEntry;
struct TableEntry;
struct UserFunction;

// The value already has the column's type and modifier.
struct Assignment {
  ColumnNo column = 0;
  ExprPtr value;
};

// All values read the row as it was.
struct SetList {
  // Subqueries that give several columns their values. They run first.
  std::vector<ComputedColumn> shared;
  // In order of column.
  std::vector<Assignment> items;
};

// What ON CONFLICT (...) WHERE ... asks of an index, over the table's column numbers.
struct ConflictTarget {
  struct Key {
    ExprPtr value;
    // Empty if any will do.
    std::string operator_class;
  };

  std::vector<Key> keys;
  // Null if there is none.
  ExprPtr predicate;
};

struct OnConflict {
  enum class Action : std::uint8_t { kNothing, kUpdate };

  Action action = Action::kNothing;
  // Empty if DO NOTHING has no target.
  std::vector<std::shared_ptr<const IndexEntry>> arbiters;
  // Set if the target has parameters. The planner then finds the arbiters, by their values.
  std::optional<ConflictTarget> open_target;

  // For kUpdate. Its expressions read the existing row under the ids of the INSERT's target, and
  // column n of the proposed row as first_excluded_id + n.
  ColumnId first_excluded_id = 0;
  SetList assignments;
  ExprPtr where;
};

// RETURNING's OLD and NEW: the target again, under other ids. Each is set only if it is named. OLD
// is all NULLs for an inserted row, system columns too, and NEW for a deleted one.
struct RowVersions {
  std::optional<TableSource> old_row;
  std::optional<TableSource> new_row;
};

// What the views through which a statement writes ask of its table's rows.
struct ViewRules {
  struct Filter {
    // A view's WHERE clause.
    ExprPtr condition;
    // The same, bound a second time. Null unless this view, or one over it, is a barrier.
    ExprPtr twin;
    // Whether the conditions of this view and those beneath it must hide rows from all others.
    bool is_barrier = false;
  };

  // For UPDATE and DELETE: which rows may be changed. The innermost view comes first.
  std::vector<Filter> filters;
  // WITH CHECK OPTION. Each reads the written row as `returning` does, and throws if it must.
  std::vector<ComputedColumn> checks;
};

// In every kind of write, `returning` reads the target's ids as the row that was written, or the
// one that was deleted. Generated columns, NOT NULL and checks are left to the executor.
struct BoundInsert {
  TableSource target;
  // Null for DEFAULT VALUES and for a VALUES list of one row.
  QueryPtr source;
  // One value for each of the table's columns, over the outputs of `source`, with defaults filled
  // in. Dropped and generated columns get NULL.
  std::vector<ExprPtr> row;
  std::optional<OnConflict> on_conflict;
  ViewRules view_rules;
  std::vector<ComputedColumn> returning;
  RowVersions versions;
};

struct BoundUpdate {
  TableSource target;
  // The FROM clause, without the target; null if there is none.
  FromItemPtr from;
  ExprPtr where;
  ViewRules view_rules;
  SetList assignments;
  std::vector<ComputedColumn> returning;
  RowVersions versions;
};

struct BoundDelete {
  TableSource target;
  // The USING clause, without the target; null if there is none.
  FromItemPtr from;
  ExprPtr where;
  ViewRules view_rules;
  std::vector<ComputedColumn> returning;
  RowVersions versions;
};

struct MergeClause {
  enum class Action : std::uint8_t { kNothing, kInsert, kUpdate, kDelete };
  // Which sides the joined row has. The clause reads only those.
  enum class Match : std::uint8_t { kBoth, kSourceOnly, kTargetOnly };

  Match match = Match::kBoth;
  // Null if there is none.
  ExprPtr condition;
  Action action = Action::kNothing;
  // For kUpdate.
  SetList assignments;
  // For kInsert, as in BoundInsert.
  std::vector<ExprPtr> row;
};

struct BoundMerge {
  TableSource target;
  FromItemPtr source;
  ExprPtr on;
  // The first that applies to a row is the only one that runs.
  std::vector<MergeClause> clauses;
  // If a clause is for kTargetOnly: a column of `source` that is NULL in none of its own rows.
  std::optional<ColumnId> source_presence;
  // What MERGE_ACTION() reads.
  ColumnId action = 0;
  std::vector<ComputedColumn> returning;
  RowVersions versions;
};

using StatementBody = std::variant<QueryPtr, BoundInsert, BoundUpdate, BoundDelete, BoundMerge>;

// A WITH query of any nesting level. One that writes runs to its end even if nothing reads it.
struct Cte {
  enum class Materialization : std::uint8_t { kDefault, kAlways, kNever };

  std::string name;
  // If recursive, a query over just a UNION, whose right side has the self-reference.
  StatementBody body;
  bool is_recursive = false;
  Materialization materialization = Materialization::kDefault;
  // Not counting the self-reference.
  std::uint32_t reference_count = 0;
  // Columns of enclosing queries that the body reads; its rows change when these do. The rows of
  // an enclosing recursion's last round count as one such column, which never has a value.
  std::vector<ColumnId> outer_columns;
};

struct ResultColumn {
  std::string name;
  ColumnType type;
  // For RowDescription: the table and the one-based column that this shows unchanged, or zeros.
  Oid table_oid = 0;
  std::int16_t column_number = 0;

  bool operator==(const ResultColumn&) const = default;
};

struct RelationLock {
  Oid relation = 0;
  LockMode mode = LockMode::kAccessShare;

  bool operator==(const RelationLock&) const = default;
};

// A literal of the text that has become a parameter.
struct LiftedParameter {
  // Its position in BindOptions::literals.
  std::uint32_t literal = 0;
  const Type* type = nullptr;
};

struct BoundStatement {
  StatementBody body;
  // In place of that, for CALL, which needs no plan.
  ExprPtr procedure_call;
  std::vector<Subquery> subqueries;
  std::vector<Cte> ctes;
  // By ColumnId, for EXPLAIN: "a.bid"; empty for a computed column. The size is the first id that
  // is free for the planner's own use.
  std::vector<std::string> column_names;

  // True for a SELECT, even of no columns, and for a write with RETURNING.
  bool returns_rows = false;
  std::vector<ResultColumn> result_columns;
  // For a cursor: each row goes on, after the result's columns, with a ctid of each of these.
  std::vector<std::shared_ptr<const TableEntry>> tracked_tables;
  // Those that it reads, which each run must find populated.
  std::vector<std::shared_ptr<const TableEntry>> materialized_views;

  // The client's $1, $2 and so on, which are the first parameters.
  std::vector<const Type*> parameter_types;
  // The parameters after those. Every literal that is not listed here is pinned.
  std::vector<LiftedParameter> lifted;

  // Already held; whoever reuses the statement takes them again, in this order.
  std::vector<RelationLock> locks;
  // Not yet checked; whoever runs the statement checks them each time.
  std::vector<RequiredPrivilege> privileges;
  // The users' functions that it calls, which aggregates and windows only point at.
  std::vector<std::shared_ptr<const UserFunction>> routines;
  // Whether it writes or locks rows anywhere, which a read-only transaction refuses.
  bool writes = false;
  // False if a constant depends on the moment or on a setting, as 'now'::timestamptz does.
  bool is_cacheable = true;
};

}  // namespace sw
