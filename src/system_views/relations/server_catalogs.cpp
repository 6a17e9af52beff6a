#include "expr/function_registry.h"
#include "system_views/catalog_numbers.h"
#include "system_views/relations/relations.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

void produce_databases(SystemRows& rows) {
  for (const DatabasePtr& database : rows.all<DatabaseEntry>()) {
    rows.add({{"oid", database->oid},
              {"datname", database->name},
              {"datdba", database->owner},
              {"datistemplate", database->is_template},
              {"datallowconn", database->allows_connections}});
  }
}

void produce_shared_descriptions(SystemRows& rows) {
  for (const DatabasePtr& database : rows.all<DatabaseEntry>()) {
    if (database->comment.empty()) continue;
    rows.add({{"objoid", database->oid},
              {"classoid", kPgDatabaseOid},
              {"description", database->comment}});
  }
}

void produce_extensions(SystemRows& rows) {
  for (const auto& extension : rows.all<ExtensionEntry>()) {
    rows.add({{"oid", extension->oid},
              {"extname", extension->name},
              {"extowner", extension->owner},
              {"extnamespace", extension->schema},
              {"extversion", extension->version}});
  }
}

void produce_roles(SystemRows& rows) {
  rows.add({{"rolname", kSuperuserName}, {"oid", kSuperuserOid}});
}

void produce_users(SystemRows& rows) {
  rows.add({{"usename", kSuperuserName}, {"usesysid", kSuperuserOid}});
}

void produce_tablespaces(SystemRows& rows) {
  rows.add({{"oid", 1663}, {"spcname", "pg_default"}, {"spcowner", kSuperuserOid}});
}

void produce_access_methods(SystemRows& rows) {
  rows.add({{"oid", kHeapMethodOid}, {"amname", "heap"}, {"amtype", 't'}});
  for (const auto& [oid, name] : kIndexMethodNumbers) {
    if (find_access_method(name) != nullptr)
      rows.add({{"oid", oid}, {"amname", name}, {"amtype", 'i'}});
  }
}

void produce_collations(SystemRows& rows) {
  rows.add({{"oid", kDefaultCollationOid}, {"collname", "default"}, {"collprovider", 'd'}});
  for (const auto& [oid, name] : {std::pair{kCCollationOid, "C"}, {kCCollationOid + 1, "POSIX"}}) {
    rows.add({{"oid", oid}, {"collname", name}, {"collcollate", name}, {"collctype", name}});
  }
}

char typtype_of(const Type& type) {
  if (type.category() == TypeCategory::kRange) return 'r';
  const bool is_pseudo = type.category() == TypeCategory::kPseudo || &type == unknown_type();
  return is_pseudo ? 'p' : 'b';
}

void produce_types(SystemRows& rows) {
  for (const Type* type : builtin_types()) {
    rows.add({{"oid", type->oid()},
              {"typname", type->name()},
              {"typnamespace", kSystemSchemaOid},
              {"typowner", kSuperuserOid},
              {"typlen", type->length()},
              {"typbyval", type->stored_form() != StoredForm::kBytes},
              {"typtype", typtype_of(*type)},
              {"typcategory", static_cast<char>(type->category())},
              {"typispreferred", type->is_preferred()},
              {"typelem", type->is_array() ? type->element_type()->oid() : kNoOid},
              {"typarray", type->array_type() == nullptr ? kNoOid : type->array_type()->oid()},
              {"typstorage", type->length() < 0 ? 'x' : 'p'},
              {"typcollation", collation_of(*type)}});
  }
}

void produce_functions(SystemRows& rows) {
  // Functions are known by signature, so these oids hold only within one release.
  Oid oid = 6000;
  rows.session().catalog().functions().for_each([&](const Function& function) {
    if (function.is_operator) return;
    std::vector<std::int64_t> parameters;
    for (const Type* type : function.parameters) parameters.push_back(type->oid());
    rows.add({{"oid", oid++},
              {"proname", function.name},
              {"pronamespace", kSystemSchemaOid},
              {"proowner", kSuperuserOid},
              {"prokind", "ffaw"[static_cast<int>(function.kind)]},
              {"proisstrict", function.is_strict},
              {"proretset", function.kind == Function::Kind::kSetReturning},
              {"provolatile", "isv"[static_cast<int>(function.volatility)]},
              {"pronargs", parameters.size()},
              {"prorettype", function.result->oid()},
              {"proargtypes", rows.integers(parameters, 0)},
              {"prosrc", function.name}});
  });
}

}  // namespace

std::vector<SystemRelation> server_catalogs() {
  return {
      {kPgDatabaseOid, "pg_database",
       "oid oid, datname name, datdba oid, encoding int4 = 6, datlocprovider char = c, "
       "datistemplate bool, datallowconn bool, datconnlimit int4 = -1, datfrozenxid xid = 0, "
       "datminmxid xid = 0, dattablespace oid = 1663, datcollate text = C, "
       "datctype text = C.UTF-8, daticulocale text, datcollversion text, datacl _aclitem",
       produce_databases},
      {2396, "pg_shdescription", "objoid oid, classoid oid, description text",
       produce_shared_descriptions},
      {kNoOid, "pg_roles",
       "rolname name, rolsuper bool = t, rolinherit bool = t, rolcreaterole bool = t, "
       "rolcreatedb bool = t, rolcanlogin bool = t, rolreplication bool = t, "
       "rolconnlimit int4 = -1, rolpassword text = ********, rolvaliduntil timestamptz, "
       "rolbypassrls bool = t, rolconfig _text, oid oid",
       produce_roles},
      {kNoOid, "pg_user",
       "usename name, usesysid oid, usecreatedb bool = t, usesuper bool = t, userepl bool = t, "
       "usebypassrls bool = t, passwd text = ********, valuntil timestamptz, useconfig _text",
       produce_users},
      {kPgExtensionOid, "pg_extension",
       "oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool = f, "
       "extversion text, extconfig _oid, extcondition _text",
       produce_extensions},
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
      {1247, "pg_type",
       "oid oid, typname name, typnamespace oid, typowner oid, typlen int2, typbyval bool, "
       "typtype char, typcategory char, typispreferred bool, typisdefined bool = t, "
       "typdelim char = \\054, typrelid oid = 0, typsubscript regproc = 0, typelem oid, "
       "typarray oid, typinput regproc = 0, typoutput regproc = 0, typreceive regproc = 0, "
       "typsend regproc = 0, typmodin regproc = 0, typmodout regproc = 0, typanalyze regproc = 0, "
       "typalign char = c, typstorage char, typnotnull bool = f, typbasetype oid = 0, "
       "typtypmod int4 = -1, typndims int4 = 0, typcollation oid, typdefaultbin pg_node_tree, "
       "typdefault text, typacl _aclitem",
       produce_types},
      {1255, "pg_proc",
       "oid oid, proname name, pronamespace oid, proowner oid, prolang oid = 12, "
       "procost float4 = 1, prorows float4 = 0, provariadic oid = 0, prosupport regproc = 0, "
       "prokind char, prosecdef bool = f, proleakproof bool = f, proisstrict bool, proretset bool, "
       "provolatile char, proparallel char = s, pronargs int2, pronargdefaults int2 = 0, "
       "prorettype oid, proargtypes oidvector, proallargtypes _oid, proargmodes _char, "
       "proargnames _text, proargdefaults pg_node_tree, protrftypes _oid, prosrc text, "
       "probin text, prosqlbody pg_node_tree, proconfig _text, proacl _aclitem",
       produce_functions},
  };
}

}  // namespace sw
