// One table (key int4, value int4, note text) on a simulated disk, and clients to use it.
// Nothing runs in the background: a test cleans up by calling clean().
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "storage/storage.h"
#include "support/paused_thread.h"
#include "support/simulated_file_system.h"
#include "support/sql_state_of.h"
#include "table/build/index_builder.h"
#include "table/table_scan.h"
#include "table/table_store.h"
#include "table/upsert/upserter.h"
#include "txn/transaction_manager.h"

namespace sw::test {

struct TableTestSettings : StorageSettings, TransactionSettings, FormatSettings {};

inline constexpr ColumnNo kKey = 0;
inline constexpr ColumnNo kValue = 1;
inline constexpr ColumnNo kNote = 2;

using Pairs = std::vector<std::pair<int, int>>;
using IndexPtr = std::shared_ptr<TableIndex>;

IndexDefinition index_on(ColumnNo column);
IndexDefinition unique_on(ColumnNo column);

class TableFixture {
 public:
  TableFixture();
  ~TableFixture();

  // Loses what was not synced, recovers, and opens the table with these indexes again.
  // Requires: no Client exists.
  void crash(std::uint64_t seed, std::vector<IndexPtr*> indexes = {});
  void clean() { store->clean_everything(); }
  std::size_t file_count();

  SimulatedFileSystem files;
  TableTestSettings settings;
  RowLayout layout;
  std::unique_ptr<Storage> storage;
  std::unique_ptr<TransactionManager> txns;
  std::unique_ptr<TableStore> store;
  std::shared_ptr<Table> table;

 private:
  void recover();
  void close();
};

// Each call is a statement. Outside begin() it is a transaction too.
class Client {
 public:
  explicit Client(TableFixture& db);

  void begin(Isolation isolation = Isolation::kReadCommitted) { txn.begin(isolation); }
  void commit() { txn.commit(); }
  void rollback() { txn.rollback(); }

  Tid insert(int key, int value, const std::string& note = "");
  // Rows with the keys from `first` up to `end`, each with its key as its value.
  void insert_range(int first, int end);
  // These find their row by a scan, and return whether there was one.
  bool update(int key, ColumnNo column, int to);
  bool set_note(int key, const std::string& note);
  bool remove(int key);
  ChangeResult::Outcome lock(int key, RowLockMode mode, LockWait wait = LockWait::kNoWait);
  // Inserts the row, or else adds its value to the conflicting one. Returns whether it inserted.
  bool upsert(int key, int value, std::vector<IndexDefinition> targets = {unique_on(kKey)},
              const std::string& note = "");

  IndexPtr build(IndexDefinition definition);
  void drop(const IndexPtr& index);

  // Keys and values, sorted.
  Pairs scan();
  Pairs scan(const IndexPtr& index);
  std::string note_of(int key);
  bool can_read(const IndexPtr& index);
  // Throws unless the index is sound and agrees with the heap.
  IndexStatistics check(const IndexPtr& index);

  void statement(FunctionRef<void(const Snapshot&)> work);

  TableFixture& db;
  Interrupt interrupt;
  TableTestSettings settings;
  Transaction txn;
  EvalContext context;
  BuildProgress progress;

 private:
  bool change(int key, FunctionRef<ChangeResult(TableWriter&, Tid)> attempt);
  std::optional<Tid> find(int key, const Snapshot& snapshot);
  void in_transaction(FunctionRef<void()> work);
};

}  // namespace sw::test
