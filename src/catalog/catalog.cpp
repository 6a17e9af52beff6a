#include "catalog/catalog.h"

#include <algorithm>
#include <utility>

#include "base/scope_exit.h"
#include "catalog/build_registry.h"
#include "catalog/sequence_store.h"
#include "catalog/store/catalog_rows.h"
#include "table/table_store.h"
#include "txn/transaction.h"

namespace sw {
namespace {

// PostgreSQL's numbers.
constexpr Oid kTemplate1Oid = 1;
constexpr Oid kTemplate0Oid = 4;

ObjectPtr make_initial_database(Oid oid, std::string name) {
  auto database = std::make_shared<DatabaseEntry>();
  database->oid = oid;
  database->name = std::move(name);
  database->is_template = oid != kFirstDatabaseOid;
  database->allows_connections = oid != kTemplate0Oid;
  return database;
}

std::shared_ptr<SchemaEntry> make_initial_schema(Oid oid, Oid database, std::string name) {
  auto schema = std::make_shared<SchemaEntry>();
  schema->oid = oid;
  schema->database = database;
  schema->parent = database;
  schema->name = std::move(name);
  return schema;
}

ObjectPtr make_public_schema(Oid oid, Oid database) {
  const std::shared_ptr<SchemaEntry> schema = make_initial_schema(oid, database, "public");
  schema->comment = "standard public schema";
  return schema;
}

}  // namespace

Catalog::Catalog(Storage& storage, TableStore& tables, const FunctionRegistry& functions,
                 const ServerActivity& activity)
    : storage_(storage),
      tables_(tables),
      functions_(functions),
      activity_(activity),
      sequences_(std::make_unique<SequenceStore>(storage)),
      builds_(std::make_unique<BuildRegistry>()),
      current_(std::make_shared<CatalogSnapshot>()) {}

Catalog::~Catalog() = default;

void Catalog::open(Transaction& txn, const std::vector<VirtualTablePtr>& system_relations) {
  rows_ = std::make_unique<CatalogRows>(tables_);
  txn.begin(Isolation::kReadCommitted);
  ScopeExit undo([&] { txn.rollback(); });
  auto [objects, highest_oid] = rows_->load(txn, functions_);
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

  objects.push_back(
      {kSystemSchemaOid, make_initial_schema(kSystemSchemaOid, kNoOid, "pg_catalog")});
  objects.push_back({kInformationSchemaOid,
                     make_initial_schema(kInformationSchemaOid, kNoOid, "information_schema")});
  for (const VirtualTablePtr& relation : system_relations) {
    objects.push_back({relation->oid, relation});
  }
  publish(objects);
}

void Catalog::bootstrap(Transaction& txn, std::vector<CatalogChange>& objects) {
  const ObjectPtr initial[] = {
      make_initial_database(kFirstDatabaseOid, "postgres"),
      make_initial_database(kTemplate0Oid, "template0"),
      make_initial_database(kTemplate1Oid, "template1"),
      make_public_schema(kFirstPublicSchemaOid, kFirstDatabaseOid),
      make_public_schema(kFirstPublicSchemaOid + 1, kTemplate0Oid),
      make_public_schema(kFirstPublicSchemaOid + 2, kTemplate1Oid),
  };
  for (const ObjectPtr& object : initial) {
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
  previous = std::exchange(current_, apply(*current_, changes));
  version_.store(current_->version(), std::memory_order_release);
}

}  // namespace sw
