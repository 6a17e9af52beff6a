#include "table/table_fixture.h"

#include <array>

#include "base/scope_exit.h"
#include "table/index_check.h"
#include "types/builtin_types.h"

namespace sw::test {
namespace {

const ColumnSet kAllColumns(0b111);
const ColumnSet kNumberColumns(0b011);
std::atomic<std::int32_t> next_pid{1};

std::array<Value, 3> make_row(int key, int value, const std::string& note) {
  return {Value::from_int(key), Value::from_int(value), Value::from_bytes(note)};
}

std::pair<int, int> pair_of(Row row) {
  return {static_cast<int>(row[kKey].as_int()), static_cast<int>(row[kValue].as_int())};
}

IndexNames index_names() { return {"public", "items", "items_idx", {"column"}}; }

}  // namespace

IndexDefinition index_on(ColumnNo column) {
  const Type* type = column == kNote ? text_type() : int4_type();
  return {.method = find_access_method("btree"),
          .shape = {.keys = {{.key = {type}}}},
          .values = {make_column({type}, column)}};
}

IndexDefinition unique_on(ColumnNo column) {
  IndexDefinition definition = index_on(column);
  definition.shape.unique = true;
  return definition;
}

TableFixture::TableFixture()
    : layout{{{StoredForm::kInt32}, {StoredForm::kInt32}, {StoredForm::kBytes}}} {
  settings.shared_buffers_bytes = 2 * kMiB;
  settings.max_wal_size_bytes = 8 * kMiB;
  settings.deadlock_timeout_ms = 10;
  settings.index_build_snapshot_interval_ms = -1;
  recover();
  store->finish_opening();
  storage->start();
  Client creator(*this);
  creator.begin();
  table = store->create(creator.txn, Persistence::kLogged, "items");
  creator.txn.require_durable_commit();
  creator.commit();
}

TableFixture::~TableFixture() { close(); }

void TableFixture::recover() {
  storage = std::make_unique<Storage>(files, "data", settings, nullptr);
  txns = std::make_unique<TransactionManager>(*storage, 80);
  store = std::make_unique<TableStore>(*storage, *txns, settings, nullptr);
  RedoRegistry redo;
  TableStore::register_redo(redo);
  storage->recover(redo);
  txns->finish_recovery();
}

void TableFixture::close() {
  storage->stop();
  table.reset();
  store.reset();
  txns.reset();
  storage.reset();
}

void TableFixture::crash(std::uint64_t seed, std::vector<IndexPtr*> indexes) {
  const TableFiles table_files = table->files();
  std::vector<std::pair<FileId, IndexDefinition>> listed;
  for (IndexPtr* index : indexes) {
    listed.emplace_back((*index)->file_id(), (*index)->definition());
    index->reset();
  }
  close();
  files.crash(seed);
  recover();
  table = store->open(table_files, "items");
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    *indexes[i] = store->open_index(*table, listed[i].first, listed[i].second, index_names());
  }
  store->finish_opening();
  storage->start();
}

std::size_t TableFixture::file_count() {
  storage->checkpoint();
  return files.list("data/data").size();
}

Client::Client(TableFixture& fixture)
    : db(fixture), settings(db.settings), txn(*db.txns, interrupt, settings, next_pid++) {
  context.format.settings = &settings;
}

void Client::in_transaction(FunctionRef<void()> work) {
  if (txn.is_active()) return work();
  begin();
  ScopeExit undo([&] { rollback(); });
  work();
  commit();
  undo.dismiss();
}

void Client::statement(FunctionRef<void(const Snapshot&)> work) {
  in_transaction([&] { work(Snapshot(txn)); });
}

Tid Client::insert(int key, int value, const std::string& note) {
  Tid tid;
  statement([&](const Snapshot& snapshot) {
    tid = TableWriter(*db.table, db.layout, snapshot, context).insert(make_row(key, value, note));
  });
  return tid;
}

void Client::insert_range(int first, int end) {
  const std::string note(100, 'n');
  std::vector<Value> values;
  for (int key = first; key < end; ++key) {
    for (const Value value : make_row(key, key, note)) values.push_back(value);
  }
  statement([&](const Snapshot& snapshot) {
    TableWriter(*db.table, db.layout, snapshot, context).insert_many(values);
  });
}

std::optional<Tid> Client::find(int key, const Snapshot& snapshot) {
  for (TableScan rows(*db.table, db.layout, kNumberColumns, snapshot); rows.next();) {
    if (rows.row()[kKey].as_int() == key) return rows.identity().tid;
  }
  return std::nullopt;
}

bool Client::change(int key, FunctionRef<ChangeResult(TableWriter&, Tid)> attempt) {
  ChangeResult result{ChangeResult::Outcome::kDeleted};
  statement([&](const Snapshot& snapshot) {
    TableWriter writer(*db.table, db.layout, snapshot, context);
    const std::optional<Tid> tid = find(key, snapshot);
    if (tid) result = attempt(writer, *tid);
    while (result.outcome == ChangeResult::Outcome::kReplaced) result = attempt(writer, result.tid);
  });
  return result.outcome == ChangeResult::Outcome::kDone;
}

bool Client::update(int key, ColumnNo column, int to) {
  return change(key, [&](TableWriter& writer, Tid tid) {
    return writer.update(tid, make_row(to, to, ""), ColumnSet().set(column));
  });
}

bool Client::set_note(int key, const std::string& note) {
  return change(key, [&](TableWriter& writer, Tid tid) {
    return writer.update(tid, make_row(0, 0, note), ColumnSet().set(kNote));
  });
}

bool Client::remove(int key) {
  return change(key, [](TableWriter& writer, Tid tid) { return writer.remove(tid); });
}

ChangeResult::Outcome Client::lock(int key, RowLockMode mode, LockWait wait) {
  ChangeResult::Outcome outcome{};
  statement([&](const Snapshot& snapshot) {
    outcome = lock_row(*db.table, find(key, snapshot).value(), mode, wait, snapshot).outcome;
  });
  return outcome;
}

bool Client::upsert(int key, int value, std::vector<IndexDefinition> targets,
                    const std::string& note) {
  std::vector<const IndexDefinition*> arbiters;
  for (const IndexDefinition& target : targets) arbiters.push_back(&target);
  std::optional<Tid> inserted;
  statement([&](const Snapshot& snapshot) {
    TableWriter writer(*db.table, db.layout, snapshot, context);
    Upserter upserter(writer, arbiters, ConflictAction::kUpdate);
    RowFetcher fetcher(*db.table, db.layout, kNumberColumns, snapshot);
    inserted = upserter.upsert(make_row(key, value, note), [&](Tid conflict) {
      fetcher.fetch_version(conflict);
      const auto sum = make_row(0, pair_of(fetcher.row()).second + value, note);
      const ChangeResult result = writer.update(conflict, sum, ColumnSet().set(kValue));
      const bool is_done = result.outcome == ChangeResult::Outcome::kDone;
      return is_done ? Resolution::kUpdated : Resolution::kStartOver;
    });
  });
  return inserted.has_value();
}

IndexPtr Client::build(IndexDefinition definition) {
  IndexPtr index;
  in_transaction([&] {
    index = build_index(txn, {db.table, db.layout, definition, index_names(), context, &progress});
    txn.require_durable_commit();
  });
  return index;
}

void Client::drop(const IndexPtr& index) {
  in_transaction([&] { db.store->drop_index(txn, db.table, index); });
}

Pairs Client::scan() {
  Pairs pairs;
  statement([&](const Snapshot& snapshot) {
    for (TableScan rows(*db.table, db.layout, kNumberColumns, snapshot); rows.next();) {
      pairs.push_back(pair_of(rows.row()));
    }
  });
  std::ranges::sort(pairs);
  return pairs;
}

Pairs Client::scan(const IndexPtr& index) {
  Pairs pairs;
  statement([&](const Snapshot& snapshot) {
    ASSERT_TRUE(index->is_readable_by(snapshot));
    RowFetcher fetcher(*db.table, db.layout, kNumberColumns, snapshot);
    const std::unique_ptr<IndexCursor> cursor = index->index().open_cursor({});
    cursor->seek({});
    for (IndexMatch match; cursor->next(match);) {
      if (fetcher.fetch_root(match.root) == RowFetcher::Found::kVisible) {
        pairs.push_back(pair_of(fetcher.row()));
      }
    }
  });
  std::ranges::sort(pairs);
  return pairs;
}

std::string Client::note_of(int key) {
  std::string note;
  statement([&](const Snapshot& snapshot) {
    RowFetcher fetcher(*db.table, db.layout, kAllColumns, snapshot);
    fetcher.fetch_version(find(key, snapshot).value());
    note = fetcher.row()[kNote].as_bytes();
  });
  return note;
}

bool Client::can_read(const IndexPtr& index) {
  bool readable = false;
  statement([&](const Snapshot& snapshot) { readable = index->is_readable_by(snapshot); });
  return readable;
}

IndexStatistics Client::check(const IndexPtr& index) {
  IndexStatistics statistics;
  statement([&](const Snapshot& snapshot) {
    statistics = check_index(*db.table, db.layout, *index, snapshot, context);
  });
  return statistics;
}

}  // namespace sw::test
