// The operators that a plan is made of. Immutable once shared.
//
// All operators of a statement work on one frame of values, indexed by ColumnId. To give a row is
// to set the columns that the operator defines; those of its inputs, and of enclosing loops, are
// simply still there. So an expression may read any column that is defined below or outside it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "binder/bound_statement.h"
#include "catalog/entries/index_entry.h"
#include "catalog/entries/trigger_entry.h"
#include "index/index_cursor.h"

namespace sw {

namespace plan {

// The rows of its input, or one row if it has none.
struct Result {
  // If set, it is evaluated once, and there are no rows unless it holds.
  ExprPtr gate;
  // The WITH queries that forget their rows whenever this restarts.
  std::vector<std::uint32_t> restarted_ctes;
};

// The rows of its input. It gives a subquery's filter a place of its own.
struct SubqueryScan {
  std::string alias;
};

struct SeqScan {
  TableSource table;
};

struct IndexCondition {
  std::size_t column = 0;
  ScanKey::Op op = ScanKey::Op::kEqual;
  // An array for kIn, and null for the tests for NULL.
  ExprPtr argument;
  // The same condition over the table's columns.
  ExprPtr clause;
  // For kOperator.
  SearchStrategy strategy = SearchStrategy::kNone;
};

// In order of column.
using IndexConditions = std::vector<IndexCondition>;

// Ascending order of `distance`, which is the key column <-> the argument.
struct NearestFirst {
  std::size_t column = 0;
  ExprPtr argument;
  ExprPtr distance;
};

struct IndexScan {
  TableSource table;
  IndexPtr index;
  IndexConditions conditions;
  // If there are any, these searches are made in turn, in place of the one for `conditions`. They
  // find distinct rows that satisfy those, in the scan's order, and skip some that fail its filter.
  std::vector<IndexConditions> parts;
  std::optional<NearestFirst> nearest;
  bool backward = false;
  bool index_only = false;
};

// Reads the rows that its input marks in a bitmap, in the order of their pages.
struct BitmapHeapScan {
  TableSource table;
  // What the bitmap stands for. It is checked on rows that are marked only as possible matches.
  ExprPtr recheck;
};

// These three give no rows but a bitmap, and appear only below a BitmapHeapScan.
struct BitmapIndexScan {
  TableSource table;
  IndexPtr index;
  IndexConditions conditions;
};
struct BitmapAnd {};
struct BitmapOr {};

struct TidScan {
  TableSource table;
  ExprPtr tid;
  ExprPtr clause;
};

// A virtual table or a sequence.
struct VirtualScan {
  TableSource table;
};

// The rows of a virtual table that have a given key.
struct VirtualLookup {
  TableSource table;
  ColumnNo column = 0;
  // One value, or an array of them.
  ExprPtr sought;
  ExprPtr clause;
};

struct ValuesScan {
  // Points into the bound statement, since the list may be very long.
  const ValuesSource* values = nullptr;
};

// With an input, the functions run again for each of its rows.
struct FunctionScan {
  FunctionSource functions;
};

struct CteScan {
  CteSource source;
};

// Gives the first input's rows, then runs the second on the last round's until there are none.
// Both inputs define `columns`.
struct RecursiveUnion {
  std::uint32_t cte = 0;
  std::vector<BoundColumn> columns;
  bool all = false;
};

// One input after another. All define the same columns.
struct Append {};

// INTERSECT or EXCEPT, over the rows of both sides sorted together.
struct SetOperation {
  SetOperationSource::Kind kind = SetOperationSource::Kind::kIntersect;
  bool all = false;
  std::vector<ComputedColumn> keys;
  // A boolean that is true in rows of the right side.
  ColumnId is_right = 0;
};

// A semi join leaves the first match in the other side's columns. The "right" kinds are the plain
// ones with the roles of the sides exchanged.
enum class JoinKind : std::uint8_t {
  kInner,
  kLeft,
  kRight,
  kFull,
  kSemi,
  kAnti,
  kRightSemi,
  kRightAnti
};

// The inner input may read the outer one's columns. Not for kFull or the "right" kinds.
struct NestedLoop {
  JoinKind kind = JoinKind::kInner;
  ExprPtr condition;
};

// Two expressions of one key family that a condition equates.
struct EqualPair {
  ExprPtr outer;
  ExprPtr inner;
  ExprPtr clause;
};

// Keeps no order. The second input is a Hash.
struct HashJoin {
  JoinKind kind = JoinKind::kInner;
  std::vector<EqualPair> keys;
  ExprPtr condition;
};

// The rows of its input. It marks the side of a join that is stored.
struct Hash {};

// Stores its input, so that a nested loop can read it again.
struct Materialize {};

struct Sort {
  std::vector<SortKey> keys;
  // If `limit` is set, no more than these rows will be read.
  ExprPtr offset;
  ExprPtr limit;
  // The input is already in the order of this many keys, so it is sorted a few rows at a time.
  std::size_t presorted = 0;
};

// Keeps the first of each run of rows with equal keys.
struct Unique {
  std::vector<ExprPtr> keys;
};

struct Aggregate {
  // kPlain gives exactly one row, and kSorted needs equal keys to be adjacent.
  enum class Strategy : std::uint8_t { kPlain, kSorted, kHashed };

  Strategy strategy = Strategy::kPlain;
  std::vector<ComputedColumn> keys;
  std::vector<AggregateCall> calls;
};

// Its input is a Sort by partition and order, unless the window has neither.
struct WindowAggregate {
  Window window;
};

struct Limit {
  ExprPtr offset;
  ExprPtr limit;
  // WITH TIES: rows that equal the last one in these are kept too.
  std::vector<ExprPtr> ties;
};

// The nullable side of a left join.
struct PaddedSide {
  ExprPtr on;
  std::vector<ColumnId> columns;
};

// Here and in the writes, `recheck` is what the newest version of a row must satisfy if another
// transaction has replaced the one that was read. It may be null.
struct LockRows {
  std::vector<TableSource> tables;
  // Before the recheck, each of these that no longer joins becomes NULLs.
  std::vector<PaddedSide> padded_sides;
  ExprPtr recheck;
  // Computed again from the newest versions.
  std::vector<ComputedColumn> targets;
};

// A write gives one row for each that it writes.
struct Insert {
  TableSource table;
  std::vector<ExprPtr> row;
  std::optional<OnConflict> on_conflict;
  RowVersions versions;
  // Whether a foreign key refers to the table.
  bool is_referenced = false;
  std::vector<TriggerPtr> triggers;
};

struct Update {
  TableSource table;
  SetList assignments;
  ExprPtr recheck;
  RowVersions versions;
  bool is_referenced = false;
  std::vector<TriggerPtr> triggers;
};

struct Delete {
  TableSource table;
  ExprPtr recheck;
  RowVersions versions;
  bool is_referenced = false;
  std::vector<TriggerPtr> triggers;
};

// Its input is the source's rows joined to the target's. Either side may be padded with NULLs.
struct Merge {
  // Points into the bound statement.
  const BoundMerge* statement = nullptr;
  bool is_referenced = false;
  std::vector<TriggerPtr> triggers;
};

}  // namespace plan

// Costs are in units of one page read in order, and include those of the inputs.
struct PlanEstimate {
  // Of giving just this fraction of the rows.
  double cost_of(double fraction) const {
    return startup_cost + fraction * (total_cost - startup_cost);
  }

  double startup_cost = 0;
  double total_cost = 0;
  double rows = 1;
  int width = 0;
};

struct PlanNode;
using PlanPtr = std::shared_ptr<const PlanNode>;

struct PlanNode {
  using Operation =
      std::variant<plan::Result, plan::SubqueryScan, plan::SeqScan, plan::IndexScan,
                   plan::BitmapHeapScan, plan::BitmapIndexScan, plan::BitmapAnd, plan::BitmapOr,
                   plan::TidScan, plan::VirtualScan, plan::VirtualLookup, plan::ValuesScan,
                   plan::FunctionScan, plan::CteScan, plan::RecursiveUnion, plan::Append,
                   plan::SetOperation, plan::NestedLoop, plan::HashJoin, plan::Hash,
                   plan::Materialize, plan::Sort, plan::Unique, plan::Aggregate,
                   plan::WindowAggregate, plan::Limit, plan::LockRows, plan::Insert, plan::Update,
                   plan::Delete, plan::Merge>;

  Operation operation;
  // A join's outer side comes first.
  std::vector<PlanPtr> inputs;
  PlanEstimate estimate;
  // The columns that the operation itself defines.
  std::vector<ColumnId> columns;
  // Applied to the operation's rows, in this order. An output may read earlier ones.
  ExprPtr filter;
  std::vector<ComputedColumn> outputs;
  // The nodes on the longest path down.
  int height = 1;

  template <typename Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&operation);
  }
};

}  // namespace sw
