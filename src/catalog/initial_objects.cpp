#include "catalog/initial_objects.h"

#include <string>
#include <utility>

#include "catalog/privileges.h"

namespace sw {
namespace {

// PostgreSQL's numbers.
constexpr Oid kTemplate1Oid = 1;
constexpr Oid kTemplate0Oid = 4;

ObjectPtr make_initial_database(Oid oid, std::string name) {
  auto database = std::make_shared<DatabaseEntry>();
  database->oid = oid;
  database->name = std::move(name);
  database->is_template = oid != kFirstDatabaseOid;
  database->allows_connections = oid != kTemplate0Oid;
  if (database->is_template) {
    database->acl = default_acl(ObjectKind::kDatabase, kSuperuserOid);
    remove_from_acl(*database->acl, {kPublicRole, kSuperuserOid, privilege::kTemporary});
  }
  return database;
}

// Everyone may look into it, and only its owner may create in it.
std::shared_ptr<SchemaEntry> make_initial_schema(Oid oid, Oid database, std::string name,
                                                 Oid owner) {
  auto schema = std::make_shared<SchemaEntry>();
  schema->oid = oid;
  schema->database = database;
  schema->parent = database;
  schema->name = std::move(name);
  schema->owner = owner;
  schema->acl = default_acl(ObjectKind::kSchema, owner);
  add_to_acl(*schema->acl, {kPublicRole, owner, privilege::kUsage});
  return schema;
}

ObjectPtr make_public_schema(Oid oid, Oid database) {
  const auto schema = make_initial_schema(oid, database, "public", role_oid::kDatabaseOwner);
  schema->comment = "standard public schema";
  return schema;
}

ObjectPtr make_initial_role(Oid oid, std::string_view name) {
  auto role = std::make_shared<RoleEntry>();
  role->oid = oid;
  role->name = name;
  for (bool* attribute : {&role->is_superuser, &role->may_create_roles, &role->may_create_databases,
                          &role->may_log_in, &role->may_replicate, &role->bypasses_row_security}) {
    *attribute = oid == kSuperuserOid;
  }
  return role;
}

}  // namespace

std::vector<ObjectPtr> initial_objects() {
  return {
      make_initial_role(kSuperuserOid, kSuperuserName),
      make_initial_role(role_oid::kCheckpoint, "pg_checkpoint"),
      make_initial_role(role_oid::kDatabaseOwner, "pg_database_owner"),
      make_initial_role(role_oid::kReadAllData, "pg_read_all_data"),
      make_initial_role(role_oid::kReadAllStats, "pg_read_all_stats"),
      make_initial_role(role_oid::kSignalBackend, "pg_signal_backend"),
      make_initial_role(role_oid::kWriteAllData, "pg_write_all_data"),
      make_initial_database(kFirstDatabaseOid, "postgres"),
      make_initial_database(kTemplate0Oid, "template0"),
      make_initial_database(kTemplate1Oid, "template1"),
      make_public_schema(kFirstPublicSchemaOid, kFirstDatabaseOid),
      make_public_schema(kFirstPublicSchemaOid + 1, kTemplate0Oid),
      make_public_schema(kFirstPublicSchemaOid + 2, kTemplate1Oid),
  };
}

std::vector<ObjectPtr> system_schemas() {
  return {make_initial_schema(kSystemSchemaOid, kNoOid, "pg_catalog", kSuperuserOid),
          make_initial_schema(kInformationSchemaOid, kNoOid, "information_schema", kSuperuserOid)};
}

}  // namespace sw
