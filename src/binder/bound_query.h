// A bound query: every name resolved, every expression typed, every cast explicit. Immutable once
// the binder returns it.
//
// Invariants:
//  1. A ColumnId is defined in exactly one place in a statement: by a FROM item, or by a
//     ComputedColumn, an AggregateCall or a WindowCall.
//  2. Every query is one block of the same shape. VALUES, set operations, views and references to
//     WITH queries are FROM items.
//  3. Aggregates, window calls and set-returning functions never appear inside an expression. They
//     are listed in their Query, and expressions refer to their columns.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "expr/expr.h"
#include "txn/lock_mode.h"

namespace sw {

struct Relation;
struct Query;
struct FromItem;
using QueryPtr = std::shared_ptr<const Query>;
using FromItemPtr = std::shared_ptr<const FromItem>;

struct BoundColumn {
  ColumnId id = 0;
  ColumnType type;
};

struct ComputedColumn {
  ColumnId id = 0;
  ExprPtr value;
};

struct SortKey {
  ExprPtr value;
  bool descending = false;
  bool nulls_first = false;
};

enum class SystemColumn : std::uint8_t { kCtid, kXmin, kXmax, kTableOid };
inline constexpr ColumnId kSystemColumnCount = 4;

struct RowLock {
  enum class Wait : std::uint8_t { kWait, kNoWait, kSkipLocked };

  RowLockMode mode = RowLockMode::kUpdate;
  Wait wait = Wait::kWait;
};

// A table, a virtual table or a sequence. Its columns, dropped ones included, have consecutive
// ids, and the system columns follow them.
struct TableSource {
  std::shared_ptr<const Relation> relation;
  // The relation's name if the query gives no alias.
  std::string alias;
  ColumnId first_id = 0;
  ColumnNo column_count = 0;
  // FOR UPDATE and its kin, taken after the ORDER BY of the query that has this in its FROM.
  std::optional<RowLock> lock;
  // For WHERE CURRENT OF: the ctid of a version of the one row to read, or of an earlier version.
  ExprPtr cursor_row;

  ColumnId id_of(ColumnNo column) const { return first_id + column; }
  ColumnId id_of(SystemColumn column) const {
    return first_id + column_count + static_cast<ColumnId>(column);
  }
  bool defines(ColumnId id) const {
    return id >= first_id && id < first_id + column_count + kSystemColumnCount;
  }
};

// A subquery or a view. Its columns are the ids of the query's outputs.
struct SubquerySource {
  QueryPtr query;
  std::string alias;
  // Only leakproof conditions may pass into it.
  bool is_security_barrier = false;
};

// Reads BoundStatement::ctes[index], under ids of its own.
struct CteSource {
  std::uint32_t index = 0;
  std::vector<BoundColumn> columns;
  std::string alias;
  // Set in the recursive term of that same query, where this reads the previous round's rows.
  bool is_self_reference = false;
};

struct ValuesSource {
  std::vector<BoundColumn> columns;
  std::vector<std::vector<ExprPtr>> rows;
};

struct FunctionCall {
  // A call of a set-returning function, or any other expression, which then gives one row.
  ExprPtr call;
  // Several if the function has OUT parameters.
  std::vector<BoundColumn> columns;
  // Set if it gives a composite that is split into the columns: the attribute number of each.
  std::optional<std::vector<ColumnNo>> attributes;
  // It gives a record, whose fields are converted to the columns.
  bool splits_record = false;
};

// Functions that run in lockstep, the shorter ones padded with NULL.
struct FunctionSource {
  std::vector<FunctionCall> calls;
  // A bigint that counts rows from one.
  std::optional<ColumnId> ordinality;
  std::string alias;
};

// USING and NATURAL have become a condition. A RIGHT JOIN keeps its sides as written.
struct JoinSource {
  enum class Kind : std::uint8_t { kInner, kLeft, kRight, kFull };

  Kind kind = Kind::kInner;
  FromItemPtr left;
  FromItemPtr right;
  // Null for a cross join.
  ExprPtr condition;
};

// The outputs of both sides already have the types of `columns`.
struct SetOperationSource {
  enum class Kind : std::uint8_t { kUnion, kIntersect, kExcept };

  Kind kind = Kind::kUnion;
  bool all = false;
  QueryPtr left;
  QueryPtr right;
  std::vector<BoundColumn> columns;
};

struct FromItem {
  using Source = std::variant<TableSource, SubquerySource, CteSource, ValuesSource, FunctionSource,
                              JoinSource, SetOperationSource>;

  Source source;
  // LATERAL: the columns of earlier items of the same FROM clause that this one reads. Always
  // empty for a join, whose sides have their own.
  std::vector<ColumnId> lateral_columns;
  // The items on the longest path down through joins and subqueries.
  int height = 1;

  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&source);
  }
};

struct AggregateCall {
  ColumnId id = 0;
  ColumnType type;
  const Function* function = nullptr;
  // Empty for count(*).
  std::vector<ExprPtr> args;
  bool distinct = false;
  std::vector<SortKey> order_by;
  ExprPtr filter;
};

struct WindowFrame {
  enum class Unit : std::uint8_t { kRange, kRows, kGroups };
  enum class Exclusion : std::uint8_t { kNone, kCurrentRow, kGroup, kTies };

  struct Bound {
    enum class Kind : std::uint8_t {
      kUnboundedPreceding,
      kPreceding,
      kCurrentRow,
      kFollowing,
      kUnboundedFollowing,
    };

    Kind kind = Kind::kCurrentRow;
    // For kPreceding and kFollowing; it reads no column. A bigint, unless the unit is kRange.
    ExprPtr offset;
    // For kRange with an offset: the + or - that takes a sort key and the offset to the bound.
    const Function* shift = nullptr;
  };

  Unit unit = Unit::kRange;
  Bound start{.kind = Bound::Kind::kUnboundedPreceding};
  Bound end;
  Exclusion exclusion = Exclusion::kNone;
};

struct WindowCall {
  ColumnId id = 0;
  ColumnType type;
  // A window function or an aggregate.
  const Function* function = nullptr;
  std::vector<ExprPtr> args;
  ExprPtr filter;
};

struct Window {
  std::vector<ExprPtr> partition_by;
  std::vector<SortKey> order_by;
  WindowFrame frame;
  std::vector<WindowCall> calls;
};

// The members are in the order in which they apply.
struct Query {
  // Those of its own WITH queries that read outer columns, and so start over whenever it does.
  std::vector<std::uint32_t> varying_ctes;

  // A comma-separated list has become cross joins. Null gives one row of no columns.
  FromItemPtr from;
  ExprPtr where;

  // If set, everything after `aggregates` reads only group keys, aggregates and outer columns.
  bool is_grouped = false;
  std::vector<ComputedColumn> group_by;
  std::vector<AggregateCall> aggregates;
  ExprPtr having;

  std::vector<Window> windows;

  // Set-returning functions of the select list. Each step multiplies the rows, running its calls
  // in lockstep; there are several steps only where such calls nest.
  std::vector<std::vector<ComputedColumn>> expansions;
  // If set, they run only after ORDER BY and DISTINCT ON, whose keys do not read them.
  bool expands_after_sorting = false;

  // The first `output_count` are the result; the rest serve ORDER BY and DISTINCT ON.
  std::vector<ComputedColumn> targets;
  std::size_t output_count = 0;

  // Each value is a plain reference to one of `targets`.
  std::vector<SortKey> order_by;
  // Ids of `targets`; all the outputs for a plain DISTINCT. Keeps the first row of each group in
  // the order of `order_by`. With DISTINCT ON, `order_by` begins with these, in some order.
  std::vector<ColumnId> distinct_on;
  bool has_distinct_on = false;

  // Null or of type bigint.
  ExprPtr offset;
  ExprPtr limit;
  bool with_ties = false;
};

// A query inside an expression, which a SubqueryNode names by its index.
struct Subquery {
  enum class Kind : std::uint8_t {
    // The first output of the only row, or `test` of that row if there is a test. NULL if there is
    // no row, and 21000 if there are more.
    kScalar,
    kExists,
    // `test` combined over all rows with OR, or with AND. IN is kAny.
    kAny,
    kAll,
    kArray,
  };

  Kind kind = Kind::kScalar;
  QueryPtr query;
  // Within `query` and `test`, the column parameters[i] has the value of the node's args[i].
  // Nothing else of the enclosing queries is read, so rewriting the arguments is always enough.
  std::vector<ColumnId> parameters;
  // The first `operand_count` parameters are the left side of a comparison, and only `test` reads
  // them. The query is correlated if there are more.
  std::size_t operand_count = 0;
  // A boolean over the operands and the query's outputs.
  ExprPtr test;
};

}  // namespace sw
