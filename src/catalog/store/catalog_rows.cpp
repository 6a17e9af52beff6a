#include "catalog/store/catalog_rows.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "catalog/entries/database_entry.h"
#include "catalog/store/object_codec.h"
#include "catalog/stored_expression.h"
#include "catalog/stored_records.h"
#include "table/table_scan.h"
#include "table/table_store.h"
#include "table/table_writer.h"
#include "txn/transaction.h"

namespace sw {
namespace {

using DecodedObjects = std::unordered_map<Oid, DecodedObject>;

template <typename Entry>
const Entry& require_decoded(const DecodedObjects& objects, Oid oid) {
  const auto found = objects.find(oid);
  const Entry* entry = found == objects.end() ? nullptr : found->second.object->as<Entry>();
  if (entry == nullptr) throw corrupted(fmt::format("catalog object {} is missing", oid));
  return *entry;
}

void disarm_decoded_records(DecodedObjects& objects) {
  for (auto& [oid, decoded] : objects) {
    CatalogObject& object = *decoded.object;
    if (object.kind == ObjectKind::kTable) {
      disarm_stored_records(static_cast<TableEntry&>(object));
    } else if (object.kind == ObjectKind::kStatistics) {
      disarm_stored_records(static_cast<StatisticsEntry&>(object),
                            require_decoded<TableEntry>(objects, object.parent));
    }
  }
}

void open_decoded_tables(TableStore& tables, DecodedObjects& objects) {
  for (auto& [oid, decoded] : objects) {
    if (decoded.object->kind != ObjectKind::kTable) continue;
    auto& table = static_cast<TableEntry&>(*decoded.object);
    table.table = tables.open(decoded.files.table, table.name);
    if (table.fillfactor) table.table->set_fillfactor(*table.fillfactor);
  }
}

// In order of creation, as that decides which of several violated indexes an error names.
void open_decoded_indexes(TableStore& tables, DecodedObjects& objects) {
  std::map<Oid, DecodedObject*> indexes;
  for (auto& [oid, decoded] : objects) {
    if (decoded.object->kind == ObjectKind::kIndex) indexes[oid] = &decoded;
  }
  for (const auto& [oid, decoded] : indexes) {
    auto& index = static_cast<IndexEntry&>(*decoded->object);
    const auto& table = require_decoded<TableEntry>(objects, index.table);
    const auto& schema = require_decoded<SchemaEntry>(objects, index.parent);
    index.index = tables.open_index(*table.table, decoded->files.index, index.definition,
                                    names_of_index(index, table, schema.name));
    if (!decoded->files.index_is_valid) index.index->invalidate();
  }
}

}  // namespace

CatalogRows::CatalogRows(TableStore& tables)
    : tables_(tables), root_(tables.open_root()), layout_{{{.form = StoredForm::kBytes}}} {}

CatalogRows::Contents CatalogRows::load(Transaction& txn, const FunctionRegistry& functions,
                                        UserTypes& types) {
  std::vector<Tid> tids;
  std::vector<std::string> rows;
  const Snapshot snapshot(txn, Snapshot::Age::kLatest);
  const ColumnSet only_column(1);
  for (TableScan scan(*root_, layout_, only_column, snapshot); scan.next();) {
    tids.push_back(scan.identity().tid);
    rows.emplace_back(scan.row()[0].as_bytes());
  }

  Contents contents;
  DecodedObjects objects;
  for (DecodedObject& decoded : decode_objects(rows, functions, types)) {
    const Oid oid = decoded.object->oid;
    contents.highest_oid = std::max(contents.highest_oid, decoded.highest_oid);
    contents.objects.push_back({oid, decoded.object, tids[contents.objects.size()]});
    if (!objects.emplace(oid, std::move(decoded)).second) {
      throw corrupted(fmt::format("the catalog holds object {} twice", oid));
    }
  }
  disarm_decoded_records(objects);
  open_decoded_tables(tables_, objects);
  open_decoded_indexes(tables_, objects);
  return contents;
}

Tid CatalogRows::insert(Transaction& txn, const CatalogObject& object) {
  const std::string bytes = encode_object(object).bytes;
  const Value row[] = {Value::from_bytes(bytes)};
  const Snapshot snapshot(txn, Snapshot::Age::kLatest);
  const EvalContext no_expressions;
  return TableWriter(*root_, layout_, snapshot, no_expressions).insert(row);
}

void CatalogRows::remove(Transaction& txn, Tid row) {
  const Snapshot snapshot(txn, Snapshot::Age::kLatest);
  const EvalContext no_expressions;
  const ChangeResult result = TableWriter(*root_, layout_, snapshot, no_expressions).remove(row);
  if (result.outcome != ChangeResult::Outcome::kDone) {
    throw SqlError(SqlState::kInternalError, "catalog object was changed concurrently");
  }
}

}  // namespace sw
