#include "catalog/catalog.h"

#include <algorithm>
#include <utility>

#include "base/scope_exit.h"
#include "catalog/build_registry.h"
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
  for (const VirtualTablePtr& relation : system_relations) {
    objects.push_back({relation->oid, relation});
  }
  publish(objects);
}

void Catalog::bootstrap(Transaction& txn, std::vector<CatalogChange>& objects) {
  for (const ObjectPtr& object : initial_objects()) {
    objects.push_back({object->oid, object, rows_->insert(txn, *object)});
  }
}

CatalogSnapshotPtr Catalog::current() const {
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
    if (change.object == nullptr) {
      result->erase(change.oid);
    } else {
      result->put(change.object, change.row);
    }
  }
  return result;
}

void Catalog::publish(std::span<const CatalogChange> changes) {
  // Declared first, so that the last owner of a dropped table lets go outside the mutex.
  CatalogSnapshotPtr previous;
  const std::scoped_lock lock(mutex_);
  for (const CatalogChange& change : changes) {
    if (const EnumPtr entry = entry_cast<EnumEntry>(change.object)) {
      entry->type->set_fallback_definition(entry->definition);
    }
    const ObjectPtr dropped = change.object == nullptr ? current_->find(change.oid) : nullptr;
    if (dropped != nullptr) activity_of_dropped_[dropped->database].add(*dropped);
  }
  previous = std::exchange(current_, apply(*current_, changes));
  version_.store(current_->version(), std::memory_order_release);
}

}  // namespace sw
