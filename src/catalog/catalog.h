// The published catalog of a data folder. Thread-safe. Sessions use it through CatalogSession.
//
// It keeps itself in the rows of TableStore::open_root(), one row an object, written by the
// transaction that makes the change; so commit, rollback and recovery need nothing of their own.
// The rows are read only at start-up. docs/internals/catalog.md has the locking rules.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "base/function_ref.h"
#include "catalog/catalog_snapshot.h"
#include "catalog/entries/virtual_table_entry.h"
#include "catalog/row_activity.h"

namespace sw {

class BuildRegistry;
class CatalogRows;
class FunctionRegistry;
class Interrupt;
class SequenceStore;
class ServerActivity;
class Storage;
class TableStore;
class Transaction;
class UserTypes;

// An object's new state, or its removal if `object` is null.
struct CatalogChange {
  Oid oid = kNoOid;
  ObjectPtr object;
  Tid row;
};

class Catalog {
 public:
  // Joins `storage` as a participant, so it must be made before Storage::recover(). `activity` is
  // not called before the first session starts.
  Catalog(Storage& storage, TableStore& tables, const FunctionRegistry& functions,
          const ServerActivity& activity);
  ~Catalog();

  // Follows TransactionManager::finish_recovery(). Opens every table and index, and calls
  // TableStore::finish_opening(). `txn` must be idle, and is left so. On first use it creates the
  // databases postgres, template0 and template1, each with the schema public, and the superuser
  // postgres, which has no password yet.
  void open(Transaction& txn, const std::vector<VirtualTablePtr>& system_relations);

  // The version of current(), for the price of one load.
  std::uint64_t version() const { return version_.load(std::memory_order_acquire); }
  CatalogSnapshotPtr current() const;

  Oid allocate_oid();
  // The sessions that are connected to a database. A lock on it keeps the number from rising.
  int connection_count(Oid database) const;
  // Since the server started, and so including tables and indexes that have been dropped.
  RowActivity row_activity_of(Oid database) const;

  Storage& storage() const { return storage_; }
  TableStore& tables() const { return tables_; }
  const FunctionRegistry& functions() const { return functions_; }
  const ServerActivity& activity() const { return activity_; }
  SequenceStore& sequences() const { return *sequences_; }
  BuildRegistry& builds() const { return *builds_; }
  UserTypes& types() const { return *types_; }

 private:
  friend class CatalogSession;

  // A snapshot under a version of its own.
  CatalogSnapshotPtr apply(const CatalogSnapshot& base, std::span<const CatalogChange> changes);
  // Whoever sees the changes sees what `make_rows_visible` did, and the other way round.
  void publish(std::span<const CatalogChange> changes, FunctionRef<void()> make_rows_visible);
  void add_connection(Interrupt& session, Oid database);
  void remove_connection(Interrupt& session);
  void bootstrap(Transaction& txn, std::vector<CatalogChange>& objects);

  Storage& storage_;
  TableStore& tables_;
  const FunctionRegistry& functions_;
  const ServerActivity& activity_;
  std::unique_ptr<UserTypes> types_;
  std::unique_ptr<SequenceStore> sequences_;
  std::unique_ptr<BuildRegistry> builds_;
  std::unique_ptr<CatalogRows> rows_;
  std::atomic<Oid> next_oid_{kFirstUserOid};
  std::atomic<std::uint64_t> next_version_{1};

  mutable std::mutex mutex_;
  CatalogSnapshotPtr current_;
  std::map<Interrupt*, Oid> connections_;
  // By database.
  std::map<Oid, RowActivity> activity_of_dropped_;
  alignas(64) std::atomic<std::uint64_t> version_{0};
};

}  // namespace sw
