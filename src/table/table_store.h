// Every table of a data folder, and the cleanup that keeps them small. Thread-safe.
//
// The catalog decides which tables and indexes exist; this class gives their files transactional
// lifetimes. Start-up goes in this order:
//
//   Storage, TransactionManager, TableStore; register_redo(); Storage::recover();
//   TransactionManager::finish_recovery(); open_root(), then open() and open_index() for all that
//   the catalog lists; finish_opening(); Storage::start(); start_cleanup().
#pragma once

#include <memory>
#include <string>

#include "table/index_definition.h"
#include "table/table.h"
#include "txn/transaction_settings.h"

namespace sw {

class Cleaner;
class TransactionManager;

class TableStore {
 public:
  // Slots of the TransactionManager that cleanup takes for itself.
  static constexpr std::size_t kBackgroundSlots = 1;

  TableStore(Storage& storage, TransactionManager& txns, const TransactionSettings& settings,
             NoticeSink* log);
  ~TableStore();

  static void register_redo(RedoRegistry& registry);

  // The table in which the catalog keeps itself. It has no indexes.
  std::shared_ptr<Table> open_root();
  std::shared_ptr<Table> open(TableFiles files, const std::string& name);
  std::shared_ptr<TableIndex> open_index(Table& table, FileId file, IndexDefinition definition,
                                         IndexNames names);
  // Drops every file that was not opened: what a crash left of unfinished DDL.
  void finish_opening();

  void start_cleanup();
  // Precedes Storage::shut_down() or Storage::stop().
  void stop_cleanup();

  // An empty table, which goes again if `txn` rolls back. TRUNCATE is a create and a drop.
  std::shared_ptr<Table> create(Transaction& txn, Persistence persistence, const std::string& name);
  // The table and its indexes go when `txn` commits. Requires: a lock that keeps all others out.
  void drop(Transaction& txn, std::shared_ptr<Table> table);
  // From the commit of `txn` on, the index enforces nothing and no new snapshot reads it; its file
  // goes with the last old snapshot. Needs no lock against readers or writers.
  void drop_index(Transaction& txn, std::shared_ptr<Table> table,
                  std::shared_ptr<TableIndex> index);

  // VACUUM: does now what automatic cleanup would do soon.
  void clean(Transaction& txn, Table& table);
  // One round of automatic cleanup, with everything treated as due. For tests.
  void clean_everything();

 private:
  std::shared_ptr<Table> add_table(std::shared_ptr<DataFile> rows,
                                   std::shared_ptr<DataFile> large_values, const std::string& name);
  void destroy(Table& table) noexcept;
  void drop_heap_file(FileId file) noexcept;

  Storage& storage_;
  TransactionManager& txns_;
  const std::unique_ptr<PageMaps> maps_;
  const std::unique_ptr<Cleaner> cleaner_;
};

}  // namespace sw
