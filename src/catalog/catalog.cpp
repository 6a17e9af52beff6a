#include "catalog/catalog.h"

#include <algorithm>
#include <utility>

#include "base/injection.h"
#include "base/scope_exit.h"
#include "base/shortage.h"
#include "catalog/build_registry.h"
#include "catalog/entries/search_entry.h"
#include "catalog/extensions.h"
#include "catalog/initial_objects.h"
#include "catalog/sequence_store.h"
#include "catalog/store/catalog_rows.h"
#include "catalog/user_types.h"
#include "table/table_store.h"
#include "txn/transaction.h"

namespace sw {

Catalog::Catalog(Storage& storage, TableStore& tables, const FunctionRegistry& functions,
                 const ServerActivity& activity)
    : storage_(storage),
      tables_(tables),
      functions_(functions),
      activity_(activity),
      types_(std::make_unique<UserTypes>()),
      sequences_(std::make_unique<SequenceStore>(storage)),
      builds_(std::make_unique<BuildRegistry>()),
      current_(std::make_shared<CatalogSnapshot>()) {}

Catalog::~Catalog() = default;

void Catalog::open(Transaction& txn, const std::vector<VirtualTablePtr>& system_relations) {
  rows_ = std::make_unique<CatalogRows>(tables_);
  txn.begin(Isolation::kReadCommitted);
  ScopeExit undo([&] { txn.rollback(); });
  auto [objects, highest_oid] = rows_->load(txn, functions_, *types_);
  tables_.finish_opening();
  if (objects.empty()) bootstrap(txn, objects);
  txn.commit();
  undo.dismiss();

  next_oid_ = std::max(kFirstUserOid, highest_oid + 1);
  std::set<Oid> counters;
  for (const CatalogChange& stored : objects) {
    const auto* sequence = stored.object->as<SequenceEntry>();
    if (sequence != nullptr) counters.insert(sequence->counter);
  }
  sequences_->keep_only(counters);

  for (const ObjectPtr& schema : system_schemas()) objects.push_back({schema->oid, schema});
  for (const ObjectPtr& object : builtin_search_objects()) objects.push_back({object->oid, object});
  const ObjectPtr plpgsql = make_plpgsql_entry();
  objects.push_back({plpgsql->oid, plpgsql});
  for (const VirtualTablePtr& relation : system_relations) {
    objects.push_back({relation->oid, relation});
  }
  publish(objects, [] {});
}

void Catalog::bootstrap(Transaction& txn, std::vector<CatalogChange>& objects) {
  for (const ObjectPtr& object : initial_objects()) {
    objects.push_back({object->oid, object, rows_->insert(txn, *object)});
  }
}

CatalogSnapshotPtr Catalog::current() const {
  injection_point("catalog.before_current");
  const std::scoped_lock lock(mutex_);
  return current_;
}

Oid Catalog::allocate_oid() {
  Oid oid = next_oid_.load();
  do {
    if (oid == UINT32_MAX) {
      throw SqlError(SqlState::kProgramLimitExceeded, "out of object identifiers");
    }
  } while (!next_oid_.compare_exchange_weak(oid, oid + 1));
  return oid;
}

int Catalog::connection_count(Oid database) const {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(std::ranges::count_if(
      connections_, [&](const auto& connection) { return connection.second == database; }));
}

RowActivity Catalog::row_activity_of(Oid database) const {
  std::unique_lock lock(mutex_);
  const CatalogSnapshotPtr catalog = current_;
  const auto dropped = activity_of_dropped_.find(database);
  RowActivity total = dropped == activity_of_dropped_.end() ? RowActivity() : dropped->second;
  lock.unlock();
  for (const ObjectPtr& object : catalog->objects_in(database)) total.add(*object);
  return total;
}

void Catalog::add_connection(Interrupt& session, Oid database) {
  const std::scoped_lock lock(mutex_);
  connections_[&session] = database;
}

void Catalog::remove_connection(Interrupt& session) {
  const std::scoped_lock lock(mutex_);
  connections_.erase(&session);
}

CatalogSnapshotPtr Catalog::apply(const CatalogSnapshot& base,
                                  std::span<const CatalogChange> changes) {
  auto result = std::make_shared<CatalogSnapshot>(base, next_version_++);
  for (const CatalogChange& change : changes) {
    injection_point("catalog.apply_change");
    if (change.object == nullptr) {
      result->erase(change.oid);
    } else {
      result->put(change.object, change.row);
    }
  }
  return result;
}

// Rows and catalog cannot change in one instruction, so the version changes before the rows, and
// the mutex is held until both have. A reader whose snapshot has the rows then finds its catalog
// out of date, and waits in current() for the new one. Nobody gets that before the rows are there.
void Catalog::publish(std::span<const CatalogChange> changes,
                      FunctionRef<void()> make_rows_visible) {
  // Declared first, so that the last owner of a dropped table lets go outside the mutex.
  CatalogSnapshotPtr previous;
  const std::scoped_lock lock(mutex_);
  CatalogSnapshotPtr next;
  despite_shortage([&] { next = apply(*current_, changes); });
  version_.store(next->version());
  for (const CatalogChange& change : changes) {
    if (const TypePtr type = entry_cast<TypeEntry>(change.object)) {
      despite_shortage([&] { type->announce(); });
    }
    types_->commit_row_type(change.oid);
    if (change.object == nullptr) types_->drop_row_type(change.oid);
    const ObjectPtr dropped = change.object == nullptr ? current_->find(change.oid) : nullptr;
    if (dropped == nullptr) continue;
    despite_shortage([&] { activity_of_dropped_[dropped->database].add(*dropped); });
  }
  injection_point("catalog.publish.before_rows");
  make_rows_visible();
  injection_point("catalog.publish.after_rows");
  previous = std::exchange(current_, std::move(next));
}

}  // namespace sw
