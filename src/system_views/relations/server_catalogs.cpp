#include "catalog/collations.h"
#include "system_views/catalog_numbers.h"
#include "system_views/relations/relations.h"

namespace sw {
namespace {

void produce_databases(SystemRows& rows) {
  for (const DatabasePtr& database : rows.all<DatabaseEntry>()) {
    rows.add({{"oid", database->oid},
              {"datname", database->name},
              {"datdba", database->owner},
              {"datistemplate", database->is_template},
              {"datallowconn", database->allows_connections},
              {"datconnlimit", database->connection_limit},
              {"datacl", rows.acl_of(*database)}});
  }
}

void produce_shared_descriptions(SystemRows& rows) {
  const auto add = [&](Oid catalog, const CatalogObject& object) {
    if (object.comment.empty()) return;
    rows.add({{"objoid", object.oid}, {"classoid", catalog}, {"description", object.comment}});
  };
  for (const DatabasePtr& database : rows.all<DatabaseEntry>()) add(kPgDatabaseOid, *database);
  for (const RolePtr& role : rows.all<RoleEntry>()) add(kPgAuthidOid, *role);
}

void produce_tablespaces(SystemRows& rows) {
  rows.add(
      {{"oid", kDefaultTablespaceOid}, {"spcname", "pg_default"}, {"spcowner", kSuperuserOid}});
}

void produce_access_methods(SystemRows& rows) {
  rows.add({{"oid", kHeapMethodOid}, {"amname", "heap"}, {"amtype", 't'}});
  for (const auto& [oid, name] : kIndexMethodNumbers) {
    if (find_access_method(name) != nullptr)
      rows.add({{"oid", oid}, {"amname", name}, {"amtype", 'i'}});
  }
}

void produce_collations(SystemRows& rows) {
  for (const auto& [oid, name] : kCollations) {
    const bool is_default = oid == kDefaultCollationOid;
    rows.add({{"oid", oid},
              {"collname", name},
              {"collprovider", is_default ? 'd' : 'c'},
              {"collcollate", only_if(!is_default, name)},
              {"collctype", only_if(!is_default, name)}});
  }
}

}  // namespace

std::vector<SystemRelation> server_catalogs() {
  return {
      {kPgDatabaseOid, "pg_database",
       "oid oid, datname name, datdba oid, encoding int4 = 6, datlocprovider char = c, "
       "datistemplate bool, datallowconn bool, datconnlimit int4, datfrozenxid xid = 0, "
       "datminmxid xid = 0, dattablespace oid = 1663, datcollate text = C, "
       "datctype text = C.UTF-8, daticulocale text, datcollversion text, datacl _aclitem",
       produce_databases},
      {2396, "pg_shdescription", "objoid oid, classoid oid, description text",
       produce_shared_descriptions},
      {1213, "pg_tablespace",
       "oid oid, spcname name, spcowner oid, spcacl _aclitem, spcoptions _text",
       produce_tablespaces},
      {2601, "pg_am", "oid oid, amname name, amhandler regproc = 0, amtype char",
       produce_access_methods},
      {3456, "pg_collation",
       "oid oid, collname name, collnamespace oid = 11, collowner oid = 10, collprovider char = c, "
       "collisdeterministic bool = t, collencoding int4 = -1, collcollate text, collctype text, "
       "colliculocale text, collversion text",
       produce_collations},
  };
}

}  // namespace sw
