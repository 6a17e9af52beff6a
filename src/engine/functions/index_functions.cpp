// sapwood_check_index(), which verifies an index against its table and measures it.
#include <algorithm>
#include <array>

#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"
#include "table/index_check.h"

namespace sw {
namespace {

class IndexStatisticsRow : public FunctionRows {
 public:
  explicit IndexStatisticsRow(const IndexStatistics& statistics) : statistics_(statistics) {}

  bool next(std::span<Value> row, EvalContext& /*context*/) override {
    if (std::exchange(is_taken_, true)) return false;
    const std::array figures{static_cast<std::uint64_t>(statistics_.levels),
                             statistics_.pages,
                             statistics_.free_pages,
                             statistics_.leaf_pages,
                             statistics_.leaf_bytes_used,
                             statistics_.entries,
                             statistics_.posting_lists,
                             statistics_.dead_entries};
    std::ranges::transform(figures, row.begin(), [](std::uint64_t figure) {
      return Value::from_int(static_cast<std::int64_t>(figure));
    });
    return true;
  }

 private:
  IndexStatistics statistics_;
  bool is_taken_ = false;
};

IndexPtr require_index_entry(CatalogSession& catalog, Oid oid) {
  const RelationPtr relation = catalog.latest()->find<Relation>(oid);
  if (relation == nullptr ||
      (relation->database != catalog.database() && relation->database != kNoOid)) {
    throw SqlError(SqlState::kUndefinedTable,
                   fmt::format("could not open relation with OID {}", oid));
  }
  IndexPtr index = entry_cast<IndexEntry>(relation);
  if (index == nullptr) {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("\"{}\" is not an index", relation->name));
  }
  return index;
}

// The figures, and the errors, tell of the table's rows.
void check_may_inspect(CatalogSession& catalog, const IndexEntry& index) {
  const TablePtr table = catalog.snapshot()->find<TableEntry>(index.table);
  if (!catalog.may_access(*table)) {
    throw SqlError(SqlState::kFeatureNotSupported,
                   "cannot access temporary tables of other sessions");
  }
  catalog.require_any(*table, privilege::kSelect);
}

std::unique_ptr<FunctionRows> check_index_function(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  CatalogSession& catalog = session.catalog;
  const auto oid = static_cast<Oid>(call.integer(0));
  const IndexPtr unlocked = require_index_entry(catalog, oid);
  check_may_inspect(catalog, *unlocked);
  catalog.lock_relation(unlocked->table, LockMode::kAccessShare);

  // Either may have been replaced while the lock was awaited.
  const IndexPtr index = require_index_entry(catalog, oid);
  const TablePtr table = catalog.snapshot()->find<TableEntry>(index->table);
  const Snapshot snapshot(session.txn, Snapshot::Age::kLatest);
  index->index->require_valid();
  if (!index->index->is_readable_by(snapshot)) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("index \"{}\" is being replaced or dropped", index->name));
  }
  return std::make_unique<IndexStatisticsRow>(
      check_index(*table->table, table->layout, *index->index, snapshot, call.context));
}

}  // namespace

void register_index_functions(FunctionRegistry& registry) {
  registry
      .add_set_returning(
          "sapwood_check_index(regclass) -> levels int8, pages int8, free_pages int8, "
          "leaf_pages int8, leaf_bytes_used int8, entries int8, posting_lists int8, "
          "dead_entries int8",
          check_index_function)
      .make_volatile();
}

}  // namespace sw
