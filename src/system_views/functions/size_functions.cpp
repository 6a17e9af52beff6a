// Sizes count every page of a file, those that so far exist only in the buffer pool included.
#include "storage/page.h"
#include "system_views/catalog_numbers.h"
#include "system_views/functions/functions.h"
#include "table/table.h"

namespace sw {
namespace {

using PageCounter = std::uint64_t (*)(const CatalogSnapshot&, const Relation&);

std::uint64_t main_pages(const CatalogSnapshot& /*catalog*/, const Relation& relation) {
  if (const auto* table = relation.as<TableEntry>()) return table->table->page_count();
  const auto* index = relation.as<IndexEntry>();
  return index == nullptr ? 0 : index->index->page_count();
}

std::uint64_t table_pages(const CatalogSnapshot& catalog, const Relation& relation) {
  const auto* table = relation.as<TableEntry>();
  const PageNo large = table == nullptr ? 0 : table->table->large_value_page_count();
  return main_pages(catalog, relation) + large;
}

std::uint64_t index_pages(const CatalogSnapshot& catalog, const Relation& relation) {
  std::uint64_t pages = 0;
  for (const IndexPtr& index : catalog.indexes_of(relation.oid))
    pages += index->index->page_count();
  return pages;
}

std::uint64_t total_pages(const CatalogSnapshot& catalog, const Relation& relation) {
  return table_pages(catalog, relation) + index_pages(catalog, relation);
}

Value pages_to_bytes(std::uint64_t pages) {
  return Value::from_int(static_cast<std::int64_t>(pages * kPageBytes));
}

template <PageCounter Count>
Value relation_size(const Call& call) {
  const RelationPtr relation = object_argument<Relation>(call);
  if (relation == nullptr) return {};
  return pages_to_bytes(Count(*catalog_of(call).snapshot(), *relation));
}

// The maps of free space and visibility are not files of their own.
Value fork_size(const Call& call) {
  const Bytes fork = call.bytes(1);
  if (fork == "main") return relation_size<main_pages>(call);
  if (fork != "fsm" && fork != "vm" && fork != "init") {
    throw SqlError(SqlState::kInvalidParameterValue, "invalid fork name")
        .hint(R"(Valid fork names are "main", "fsm", "vm", and "init".)");
  }
  return object_argument<Relation>(call) == nullptr ? Value() : Value::from_int(0);
}

Value database_bytes(CatalogSession& session, const DatabaseEntry& database) {
  if (!session.authority().has_privileges_of(role_oid::kReadAllStats)) {
    session.require_any(database, privilege::kConnect);
  }
  const CatalogSnapshotPtr& catalog = session.snapshot();
  std::uint64_t pages = 0;
  for (const ObjectPtr& object : catalog->objects_in(database.oid)) {
    if (const auto* relation = object->as<Relation>()) pages += table_pages(*catalog, *relation);
  }
  return pages_to_bytes(pages);
}

Value database_size_by_oid(const Call& call) {
  const DatabasePtr database = object_argument<DatabaseEntry>(call);
  return database == nullptr ? Value() : database_bytes(catalog_of(call), *database);
}

Value database_size_by_name(const Call& call) {
  return database_bytes(catalog_of(call), *require_database(catalog_of(call), call.bytes(0)));
}

// The only tablespace holds every database.
Value tablespace_size(const Call& call) {
  CatalogSession& session = catalog_of(call);
  if (call.integer(0) != kDefaultTablespaceOid) return {};
  const CatalogSnapshotPtr catalog = session.snapshot();
  std::uint64_t pages = 0;
  for (const ObjectPtr& object : catalog->all_objects()) {
    if (const auto* relation = object->as<Relation>()) pages += table_pages(*catalog, *relation);
  }
  return pages_to_bytes(pages);
}

// As PostgreSQL counts a value that has yet to be stored: one of varying length has a header.
Value column_size(const Call& call) {
  constexpr std::int64_t kLengthBytes = 4;
  const std::int64_t length = call.type(0).length();
  if (length > 0) return Value::from_int(length);
  return Value::from_int(kLengthBytes + (call[0].has_bytes() ? std::ssize(call.bytes(0)) : 8));
}

}  // namespace

void register_size_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view signature, ScalarFunction function) {
    registry.add(signature, function).make_volatile();
  };
  add("pg_relation_size(regclass) -> int8", relation_size<main_pages>);
  add("pg_relation_size(regclass, text) -> int8", fork_size);
  add("pg_table_size(regclass) -> int8", relation_size<table_pages>);
  add("pg_indexes_size(regclass) -> int8", relation_size<index_pages>);
  add("pg_total_relation_size(regclass) -> int8", relation_size<total_pages>);
  registry.add("pg_column_size(any) -> int4", column_size).stable();
  add("pg_database_size(oid) -> int8", database_size_by_oid);
  add("pg_database_size(name) -> int8", database_size_by_name);
  add("pg_tablespace_size(oid) -> int8", tablespace_size);
}

}  // namespace sw
