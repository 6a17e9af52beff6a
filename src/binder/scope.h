// One query level while it is being bound: the names that it brings into view, and what its
// expressions have asked of it so far. Scopes nest as queries do.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "binder/clause.h"
#include "binder/statement_state.h"
#include "parser/ast/query.h"

namespace sw {

struct Scope;
class WrittenView;

struct RangeColumn {
  std::string name;
  // A column, except where USING has merged two.
  ExprPtr value;
};

// What one FROM item is called, and its columns.
struct FromRange {
  // That of columns[position] in its relation, which counts dropped columns too.
  std::size_t number_of(std::size_t position) const {
    return table ? columns[position].value->as<ColumnNode>()->id - table->first_id : position;
  }

  // Empty for a join without an alias.
  std::string name;
  // Set if the name is a relation's own, so that `schema.name.column` finds it.
  std::string schema;
  // The relation's own name, if an alias hides it.
  std::string hidden_name;
  std::vector<RangeColumn> columns;
  // A relation's own names for them, which its whole row keeps under an alias.
  std::vector<std::string> field_names;
  // Where it was written.
  const ast::Alias* syntax = nullptr;
  // Set for a view too.
  std::shared_ptr<const Relation> relation;
  std::optional<TableSource> table;
  // Set if it is no relation, but its columns are the attributes of a composite type.
  const Type* row_type = nullptr;
  // For a subquery or a view.
  std::shared_ptr<Query> query;
  // A column that is always true. It is added to `query` when first needed.
  mutable ExprPtr presence;
  // Set until the range is first named, for OLD and NEW. Most writes read neither, and their
  // columns would triple the frame.
  std::function<void(FromRange&)> define_columns;

  // A join takes over the columns of its sides, and with an alias it hides their names too.
  bool columns_are_visible = true;
  bool name_is_visible = true;
  // In sight of a LATERAL item, which nevertheless may not read it.
  bool is_off_limits = false;
  // On a side of an outer join that may be missing.
  bool is_nullable = false;
  // A function that returns no record, whose name stands for its one column.
  bool is_scalar = false;
  bool is_function = false;
  bool is_join = false;
};

// A column that a query reads from one that encloses it.
struct OuterColumn {
  BoundColumn column;
  Scope* owner = nullptr;
};

// A WITH query, from the moment that its name is in view.
struct ScopeCte {
  enum class Stage : std::uint8_t { kPending, kBody, kFirstTerm, kRecursiveTerm, kBound };

  const ast::CommonTable* syntax = nullptr;
  Stage stage = Stage::kPending;
  std::uint32_t index = 0;
  // The ids are those of the body's outputs.
  std::vector<RangeColumn> columns;
  std::vector<OuterColumn> outer_columns;
  // Within the recursive term, stands for the last round's rows: whatever reads them is correlated.
  OuterColumn last_round;
  bool returns_rows = true;
};

// Positions in Query::group_by.
using GroupingSet = std::set<std::size_t>;

// GROUPING(a, b), which is like an aggregate in where it may stand.
struct GroupingCall {
  ColumnId id = 0;
  std::vector<ExprPtr> args;
  int offset = -1;
};

struct Scope {
  // A reference that an expression made to a column or to a call, for pointing errors at.
  struct Mention {
    ExprPtr expr;
    int offset = -1;
  };

  Scope(StatementState& state, Scope* enclosing) : statement(state), parent(enclosing) {}
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  std::span<const FromRange> visible_ranges() const {
    return std::span(ranges).subspan(first_visible, visible_count);
  }
  // Throws 42712 if a range from `first` on, and before `split`, has the name of one after it.
  void check_distinct_names(std::size_t first, std::size_t split) const;

  // Records the read in this scope, and in each one between it and the column's owner.
  void note_outer(const OuterColumn& outer);
  // This scope, unless it has read the column from an enclosing one.
  Scope* owner_of(ColumnId id);

  // Whether anything that it has bound so far, subqueries included, calls a volatile function.
  bool has_effects() const { return statement.volatile_calls > earlier_volatile_calls; }
  bool is_in_every_grouping_set(std::size_t key) const;
  bool is_aggregate(ColumnId id) const;
  bool is_window_call(ColumnId id) const;
  // Which of `expansions` computes the column.
  std::optional<std::size_t> expansion_step(ColumnId id) const;
  // Where the first column within `expr` that matches was mentioned; nullopt if none matches.
  std::optional<int> find_mention(const Expr& expr, FunctionRef<bool(ColumnId)> matches) const;

  StatementState& statement;
  Scope* const parent;
  const Clause* clause = &clause::kFrom;
  const std::size_t earlier_volatile_calls = statement.volatile_calls;

  std::vector<FromRange> ranges;
  // Earlier ranges are out of sight, as in a join's condition.
  std::size_t first_visible = 0;
  std::size_t visible_count = std::dynamic_extent;
  std::vector<ScopeCte> ctes;
  // Their positions, by name.
  std::map<std::string_view, std::size_t> cte_positions;
  std::span<const ast::Window> named_windows;
  // Set if a write names a view, and goes through it to a table.
  std::shared_ptr<WrittenView> written_view;
  // While binding the RETURNING list of a MERGE.
  std::optional<ColumnId> merge_action;

  std::span<const ast::LockingClause> locking;
  // From the FOR UPDATE of an enclosing query that has this one in its FROM.
  std::optional<RowLock> inherited_lock;
  // While binding a side of an outer join that may be missing.
  bool in_nullable_side = false;
  // While binding a side of INTERSECT or EXCEPT that may not recurse, that keyword.
  std::string_view recursion_barrier;
  bool has_self_reference = false;

  std::vector<OuterColumn> outer_columns;
  std::vector<AggregateCall> aggregates;
  // What ordered-set aggregates take before WITHIN GROUP, which must be the same in all of a group.
  std::vector<ExprPtr> direct_arguments;
  // One for a plain GROUP BY, and none without it.
  std::vector<GroupingSet> grouping_sets;
  std::vector<GroupingCall> grouping_calls;
  // By fingerprint. Kept only if GROUP BY or DISTINCT has to recognize one that is written twice.
  std::optional<std::unordered_map<std::uint64_t, ExprPtr>> written_subqueries;
  std::vector<Window> windows;
  std::vector<std::vector<ComputedColumn>> expansions;
  std::vector<Mention> mentions;
};

// Gives a variable another value until the end of the block.
template <typename T>
class Override {
 public:
  Override(T& variable, std::type_identity_t<T> value) : variable_(variable), saved_(variable) {
    variable_ = value;
  }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = saved_; }

 private:
  T& variable_;
  T saved_;
};

}  // namespace sw
