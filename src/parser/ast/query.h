// The syntax tree of SELECT, INSERT, UPDATE, DELETE and MERGE. See names.h for what holds
// throughout the tree.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "parser/ast/expr.h"
#include "parser/ast/names.h"
#include "txn/lock_mode.h"

namespace sw::ast {

struct FromItem;
using FromItemPtr = std::shared_ptr<const FromItem>;
using FromList = std::vector<FromItemPtr>;

// AS name (columns). The name is empty if there is no alias.
struct Alias {
  std::string name;
  NameList columns;
};

// A table, view or WITH query. ONLY is not recorded, because no table has children.
struct TableRef {
  QualifiedName name;
  Alias alias;
};

struct SubqueryRef {
  SelectPtr query;
  Alias alias;
  bool lateral = false;
};

struct FunctionRef {
  struct Column {
    std::string name;
    TypeName type;
  };
  // More than one only in ROWS FROM (...).
  ExprList calls;
  Alias alias;
  // AS t (a int, b text)
  std::vector<Column> column_definitions;
  // In ROWS FROM, for each call: the list that follows it, if any.
  std::vector<std::vector<Column>> call_definitions;
  bool lateral = false;
  bool with_ordinality = false;
};

// A CROSS JOIN is an inner join with no condition.
struct Join {
  enum class Kind : std::uint8_t { kInner, kLeft, kRight, kFull };
  Kind kind = Kind::kInner;
  FromItemPtr left;
  FromItemPtr right;
  ExprPtr on;
  NameList using_columns;
  bool natural = false;
  Alias alias;
};

struct FromItem {
  std::variant<TableRef, SubqueryRef, FunctionRef, Join> node;
};

// An entry of a select list or of RETURNING.
struct Target {
  ExprPtr expr;
  std::string alias;
  int offset = -1;
};

struct CommonTable {
  enum class Materialize : std::uint8_t { kDefault, kAlways, kNever };
  std::string name;
  NameList columns;
  // A Select, Insert, Update, Delete or Merge.
  StatementPtr query;
  Materialize materialize = Materialize::kDefault;
  int offset = -1;
};

struct With {
  std::vector<CommonTable> tables;
  bool recursive = false;
};

// FOR UPDATE and its weaker relatives.
struct LockingClause {
  enum class Wait : std::uint8_t { kWait, kSkipLocked, kNoWait };
  RowLockMode mode = RowLockMode::kUpdate;
  Wait wait = Wait::kWait;
  // Empty for all tables.
  std::vector<QualifiedName> tables;
};

struct SelectCore {
  // Also set by DISTINCT ON.
  bool distinct = false;
  ExprList distinct_on;
  std::vector<Target> targets;
  FromList from;
  ExprPtr where;
  ExprList group_by;
  // GROUP BY DISTINCT
  bool has_distinct_sets = false;
  ExprPtr having;
  std::vector<Window> windows;
};

struct Values {
  std::vector<ExprList> rows;
};

struct SetOperation {
  enum class Kind : std::uint8_t { kUnion, kIntersect, kExcept };
  Kind kind = Kind::kUnion;
  bool all = false;
  SelectPtr left;
  SelectPtr right;
};

struct Select {
  With with;
  std::variant<SelectCore, Values, SetOperation> body;
  std::vector<SortItem> order_by;
  // LIMIT ALL is a NULL literal.
  ExprPtr limit;
  ExprPtr offset;
  bool with_ties = false;
  std::vector<LockingClause> locking;
};

// A column being written, or a part of it: `a`, `a[1]`.
struct ColumnTarget {
  std::string name;
  std::vector<IndirectionStep> steps;
  int offset = -1;
};

// `a = value`, or `(a, b) = value` where the value is a Row or a scalar Subquery.
struct Assignment {
  std::vector<ColumnTarget> columns;
  bool parenthesized = false;
  ExprPtr value;
};

struct OnConflict {
  enum class Action : std::uint8_t { kNothing, kUpdate };
  Action action = Action::kNothing;
  // The arbiter is named by its keys and predicate, by its constraint, or not at all.
  std::vector<IndexElement> keys;
  ExprPtr index_predicate;
  std::string constraint;
  std::vector<Assignment> assignments;
  ExprPtr where;
  int offset = -1;
};

struct Returning {
  // In WITH (OLD AS name, NEW AS name).
  struct Alias {
    bool is_old = false;
    std::string name;
    int offset = -1;
  };
  std::vector<Alias> aliases;
  // Empty if there is no such clause.
  std::vector<Target> targets;
};

enum class Overriding : std::uint8_t { kNone, kUserValue, kSystemValue };

struct Insert {
  With with;
  TableRef table;
  std::vector<ColumnTarget> columns;
  Overriding overriding = Overriding::kNone;
  // Null for DEFAULT VALUES.
  SelectPtr source;
  std::optional<OnConflict> on_conflict;
  Returning returning;
};

struct Update {
  With with;
  TableRef table;
  std::vector<Assignment> assignments;
  FromList from;
  // WHERE CURRENT OF, in place of `where`.
  std::string cursor;
  ExprPtr where;
  Returning returning;
};

struct Delete {
  With with;
  TableRef table;
  // The USING clause.
  FromList from;
  // WHERE CURRENT OF, in place of `where`.
  std::string cursor;
  ExprPtr where;
  Returning returning;
};

struct MergeClause {
  enum class Action : std::uint8_t { kNothing, kInsert, kUpdate, kDelete };
  // MATCHED, NOT MATCHED [BY TARGET] and NOT MATCHED BY SOURCE.
  enum class Match : std::uint8_t { kBoth, kSourceOnly, kTargetOnly };
  Match match = Match::kBoth;
  ExprPtr condition;
  Action action = Action::kNothing;
  std::vector<Assignment> assignments;
  // For kInsert. There are no values for DEFAULT VALUES.
  std::vector<ColumnTarget> columns;
  ExprList values;
  Overriding overriding = Overriding::kNone;
};

struct Merge {
  With with;
  TableRef table;
  FromItemPtr source;
  ExprPtr on;
  std::vector<MergeClause> clauses;
  Returning returning;
};

}  // namespace sw::ast
