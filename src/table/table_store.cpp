#include "table/table_store.h"

#include <chrono>

#include "base/injection.h"
#include "base/scope_exit.h"
#include "heap/heap.h"
#include "heap/heap_ops.h"
#include "storage/storage.h"
#include "table/cleanup/cleaner.h"
#include "table/cleanup/cleanup_pass.h"

namespace sw {

TableStore::TableStore(Storage& storage, TransactionManager& txns,
                       const TransactionSettings& settings, NoticeSink* log)
    : storage_(storage),
      txns_(txns),
      maps_(std::make_unique<PageMaps>()),
      cleaner_(std::make_unique<Cleaner>(txns, settings, log)) {
  storage.add_participant(ParticipantId::kHeapMaps, *maps_);
}

TableStore::~TableStore() = default;

void TableStore::register_redo(RedoRegistry& registry) {
  register_heap_redo(registry);
  register_index_redo(registry);
}

std::shared_ptr<Table> TableStore::add_table(std::shared_ptr<DataFile> rows,
                                             std::shared_ptr<DataFile> large_values,
                                             const std::string& name) {
  auto table = std::make_shared<Table>(storage_, *maps_, std::move(rows), std::move(large_values));
  table->set_name(name);
  cleaner_->add(table);
  return table;
}

std::shared_ptr<Table> TableStore::open_root() {
  return add_table(storage_.root_file(0), storage_.root_file(1), "catalog");
}

std::shared_ptr<Table> TableStore::open(TableFiles files, const std::string& name) {
  return add_table(storage_.open_file(files.rows), storage_.open_file(files.large_values), name);
}

std::shared_ptr<TableIndex> TableStore::open_index(Table& table, FileId file_id,
                                                   IndexDefinition definition, IndexNames names) {
  const std::shared_ptr<DataFile> file = storage_.open_file(file_id);
  std::unique_ptr<Index> index =
      definition.method->open(storage_, file, names.index, definition.shape);
  auto entry = std::make_shared<TableIndex>(std::move(definition), std::move(names));
  entry->open(file, std::move(index));
  entry->complete(Stamp{});
  entry->mark_committed();
  table.attach(entry);
  return entry;
}

void TableStore::finish_opening() {
  std::vector<FileId> wanted;
  for (const std::shared_ptr<Table>& table : cleaner_->tables()) {
    wanted.push_back(table->files().rows);
    wanted.push_back(table->files().large_values);
    const std::shared_ptr<const IndexList> indexes = table->indexes();
    for (const auto& entry : indexes->entries) wanted.push_back(entry->file_id());

    // The counts of garbage are lost, so guess that every changed page has a fair share.
    constexpr double kGarbagePerChangedPage = 20;
    table->cleanup_state().leftovers = static_cast<std::uint64_t>(
        (1 - table->all_visible_fraction()) * table->page_count() * kGarbagePerChangedPage);
  }
  storage_.drop_files_except(wanted);
  maps_->drop_unopened();
}

void TableStore::start_cleanup() { cleaner_->start(); }
void TableStore::stop_cleanup() { cleaner_->stop(); }
void TableStore::clean_everything() { cleaner_->run_round(Cleaner::Urgency::kNow); }

std::shared_ptr<Table> TableStore::create(Transaction& txn, Persistence persistence,
                                          const std::string& name) {
  std::shared_ptr<DataFile> rows = storage_.create_file(persistence);
  ScopeExit drop_rows([this, id = rows->id()] { drop_heap_file(id); });
  std::shared_ptr<DataFile> chunks = storage_.create_file(persistence);
  ScopeExit drop_chunks([this, id = chunks->id()] { drop_heap_file(id); });
  std::shared_ptr<Table> table = add_table(std::move(rows), std::move(chunks), name);
  drop_rows.dismiss();
  drop_chunks.dismiss();
  ScopeExit on_failure([&] { destroy(*table); });
  table->cleanup_state().aborts_settled = txns_.aborted().sequence();
  txn.on_rollback([this, table] { destroy(*table); });
  on_failure.dismiss();
  return table;
}

void TableStore::drop(Transaction& txn, std::shared_ptr<Table> table) {
  txn.on_commit([this, table = std::move(table)] { destroy(*table); });
}

void TableStore::destroy(Table& table) noexcept {
  CleanupState& cleanup = table.cleanup_state();
  cleanup.is_dropped = true;
  const std::scoped_lock lock(cleanup.mutex);
  const std::shared_ptr<const IndexList> indexes = table.indexes();
  for (const auto& entry : indexes->entries) table.remove_index(*entry);
  drop_heap_file(table.files().rows);
  drop_heap_file(table.files().large_values);
  cleaner_->remove(table);
}

void TableStore::drop_heap_file(FileId file) noexcept {
  storage_.drop_file(file);
  maps_->drop(file);
}

void TableStore::drop_index(Transaction& txn, std::shared_ptr<Table> table,
                            std::shared_ptr<TableIndex> index) {
  txn.on_rollback([index] { index->set_retired_by(Stamp{}); });
  index->set_retired_by(txn.stamp(Snapshot(txn, Snapshot::Age::kLatest)));
  // Usually no old snapshot is left, and the file can go at once. Otherwise the cleaner sees to it.
  txn.on_commit([&txn, table = std::move(table)] {
    const std::unique_lock lock(table->cleanup_state().mutex, std::try_to_lock);
    if (lock) remove_retired_indexes(*table, txn);
  });
}

void TableStore::clean(Transaction& txn, Table& table) {
  constexpr std::chrono::milliseconds kInterruptCheckInterval(50);
  std::unique_lock lock(table.cleanup_state().mutex, std::defer_lock);
  while (!lock.try_lock_for(kInterruptCheckInterval)) {
    injection_point("vacuum.waiting");
    txn.interrupt().check();
  }
  remove_retired_indexes(table, txn);
  run_cleanup_pass(table, txn, Initiator::kCommand);
  cleaner_->note_pass();
}

}  // namespace sw
