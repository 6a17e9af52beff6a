#include "engine/integrity_check.h"

#include <algorithm>

#include "catalog/catalog.h"
#include "catalog/catalog_session.h"
#include "engine/database.h"
#include "engine/upgrade.h"
#include "heap/heap_check.h"
#include "io/overlay_file_system.h"
#include "storage/data_folder.h"
#include "storage/storage.h"
#include "system_views/catalog_names.h"
#include "table/index_check.h"
#include "table/table_scan.h"

namespace sw {
namespace {

class IntegrityCheck {
 public:
  explicit IntegrityCheck(Database& database)
      : database_(database),
        catalog_(database.catalog().current()),
        txn_(database.transactions(), interrupt_, database.settings(), /*pid=*/0) {
    txn_.begin(Isolation::kReadCommitted);
  }

  IntegrityReport run() {
    report_.findings = database_.storage().find_damaged_pages();
    for (const ObjectPtr& shared : catalog_->objects_in(kNoOid)) {
      if (shared->as<DatabaseEntry>() == nullptr) continue;
      for (const ObjectPtr& object : catalog_->objects_in(shared->oid)) {
        if (const auto* table = object->as<TableEntry>()) check_table(*table);
      }
    }
    return std::move(report_);
  }

 private:
  void check_table(const TableEntry& table) {
    const Snapshot snapshot(txn_, Snapshot::Age::kLatest);
    ++report_.tables;
    const bool is_sound = passes(table, [&] {
      check_heap(table.table->rows(), txn_);
      check_heap(table.table->chunks(), txn_);
      // Decoding a row also fetches its large values.
      const ColumnSet all_columns = ColumnSet().set() >> (kMaxColumns - table.columns.size());
      for (TableScan scan(*table.table, table.layout, all_columns, snapshot); scan.next();) {
      }
    });
    if (!is_sound) return;

    for (const IndexPtr& index : catalog_->indexes_of(table.oid)) {
      ++report_.indexes;
      passes(*index, [&] { check_table_index(table, *index, snapshot); });
    }
  }

  // The keys of an index that waits for a rebuild need not be those that its table gives today.
  void check_table_index(const TableEntry& table, const IndexEntry& index,
                         const Snapshot& snapshot) {
    std::string_view remark;
    if (!index.index->is_valid()) {
      remark = "is invalid. Fix the rows that REINDEX reports and run it again, or use DROP INDEX.";
    } else if (database_.storage().has_old_format() && is_rebuilt_by_upgrade(index)) {
      remark = "will be rebuilt when the folder is upgraded.";
    } else if (index.definition.calls_user_function()) {
      remark =
          "calls a function, so only its structure was checked. sapwood_check_index() does the "
          "rest.";
    } else {
      // Its expressions may use a configuration of text search.
      Transaction idle(database_.transactions(), interrupt_, database_.settings(), /*pid=*/0);
      CatalogSession session(database_.catalog(), idle, database_.settings(), index.database);
      const CatalogNames names(session);
      check_index(*table.table, table.layout, *index.index, snapshot,
                  {.format = {.names = &names}, .interrupt = &interrupt_});
      return;
    }
    report_.remarks.push_back(fmt::format("{} {}", full_name(index), remark));
    measure_index(*table.table, *index.index, snapshot);
  }

  std::string full_name(const Relation& relation) const {
    return fmt::format("{}.{}.{}", catalog_->find(relation.database)->name,
                       catalog_->schema_name_of(relation), relation.name);
  }

  bool passes(const Relation& relation, FunctionRef<void()> check) {
    try {
      check();
      return true;
    } catch (const SqlError& error) {
      // A page with a bad checksum has been listed already.
      if (std::ranges::find(report_.findings, error.what()) != report_.findings.end()) return false;
      const std::string& detail = error.diagnostic().detail;
      report_.findings.push_back(fmt::format("{}: {}{}{}", full_name(relation), error.what(),
                                             detail.empty() ? "" : ". ", detail));
      return false;
    }
  }

  Database& database_;
  const CatalogSnapshotPtr catalog_;
  Interrupt interrupt_;
  Transaction txn_;
  IntegrityReport report_;
};

}  // namespace

IntegrityReport check_integrity(Database& database) { return IntegrityCheck(database).run(); }

IntegrityReport check_data_folder(FileSystem& files, const std::string& directory,
                                  const std::string& scratch_directory) {
  DataFolder::require_existing(files, directory);
  OverlayFileSystem overlay(files, scratch_directory);
  Database database(overlay, directory, {}, nullptr, Database::Background::kNone);
  return check_integrity(database);
}

}  // namespace sw
