#include "system_views/relations/relations.h"

namespace sw {
namespace {

// "name=value" for each of the settings that are tied to `database`.
std::vector<std::string> setting_texts(const std::vector<LoginSetting>& settings, Oid database) {
  std::vector<std::string> texts;
  for (const LoginSetting& setting : settings) {
    if (setting.database == database) texts.push_back(setting.name + "=" + setting.value);
  }
  return texts;
}

// Only the relations that superusers alone may read show verifiers.
template <bool kShowsVerifier>
std::optional<std::string> password_of(const RoleEntry& role) {
  return kShowsVerifier ? only_if(!role.verifier.empty(), role.verifier) : "********";
}

template <bool kShowsVerifier>
void produce_roles(SystemRows& rows) {
  for (const RolePtr& role : rows.all<RoleEntry>()) {
    rows.add({{"oid", role->oid},
              {"rolname", role->name},
              {"rolsuper", role->is_superuser},
              {"rolinherit", role->inherits},
              {"rolcreaterole", role->may_create_roles},
              {"rolcreatedb", role->may_create_databases},
              {"rolcanlogin", role->may_log_in},
              {"rolreplication", role->may_replicate},
              {"rolbypassrls", role->bypasses_row_security},
              {"rolconnlimit", role->connection_limit},
              {"rolpassword", password_of<kShowsVerifier>(*role)},
              {"rolvaliduntil", role->valid_until},
              {"rolconfig", rows.texts(setting_texts(role->settings, kNoOid))}});
  }
}

template <bool kShowsVerifier>
void produce_users(SystemRows& rows) {
  for (const RolePtr& role : rows.all<RoleEntry>()) {
    if (!role->may_log_in) continue;
    rows.add({{"usename", role->name},
              {"usesysid", role->oid},
              {"usecreatedb", role->may_create_databases},
              {"usesuper", role->is_superuser},
              {"userepl", role->may_replicate},
              {"usebypassrls", role->bypasses_row_security},
              {"passwd", password_of<kShowsVerifier>(*role)},
              {"valuntil", role->valid_until},
              {"useconfig", rows.texts(setting_texts(role->settings, kNoOid))}});
  }
}

void produce_memberships(SystemRows& rows) {
  for (const RolePtr& role : rows.all<RoleEntry>()) {
    for (const Membership& membership : role->memberships) {
      rows.add({{"roleid", membership.role},
                {"member", role->oid},
                {"grantor", membership.grantor},
                {"admin_option", membership.has_admin_option}});
    }
  }
}

void produce_login_settings(SystemRows& rows) {
  const auto add = [&](Oid database, Oid role, const std::vector<std::string>& texts) {
    if (texts.empty()) return;
    rows.add({{"setdatabase", database}, {"setrole", role}, {"setconfig", rows.texts(texts)}});
  };
  const std::vector<DatabasePtr> databases = rows.all<DatabaseEntry>();
  for (const DatabasePtr& database : databases) {
    add(database->oid, kNoOid, setting_texts(database->settings, kNoOid));
  }
  for (const RolePtr& role : rows.all<RoleEntry>()) {
    add(kNoOid, role->oid, setting_texts(role->settings, kNoOid));
    for (const DatabasePtr& database : databases) {
      add(database->oid, role->oid, setting_texts(role->settings, database->oid));
    }
  }
}

char default_acl_letter(ObjectKind target) {
  if (target == ObjectKind::kSequence) return 'S';
  if (target == ObjectKind::kEnum) return 'T';
  if (target == ObjectKind::kRoutine) return 'f';
  return target == ObjectKind::kSchema ? 'n' : 'r';
}

void produce_default_privileges(SystemRows& rows) {
  for (const auto& defaults : rows.all<DefaultPrivilegesEntry>()) {
    rows.add({{"oid", defaults->oid},
              {"defaclrole", defaults->owner},
              {"defaclnamespace", defaults->schema},
              {"defaclobjtype", default_acl_letter(defaults->target)},
              {"defaclacl", rows.acl_of(*defaults)}});
  }
}

// pg_dump would otherwise take the privileges on pg_catalog for something that a user had granted.
void produce_initial_privileges(SystemRows& rows) {
  rows.add({{"objoid", kSystemSchemaOid},
            {"classoid", kPgNamespaceOid},
            {"initprivs", rows.acl_of(*rows.catalog().find(kSystemSchemaOid))}});
}

}  // namespace

std::vector<SystemRelation> role_catalogs() {
  constexpr std::string_view kRoleColumns =
      "rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool, "
      "rolcanlogin bool, rolreplication bool, rolconnlimit int4, rolpassword text, "
      "rolvaliduntil timestamptz, rolbypassrls bool, rolconfig _text, oid oid";
  constexpr std::string_view kUserColumns =
      "usename name, usesysid oid, usecreatedb bool, usesuper bool, userepl bool, "
      "usebypassrls bool, passwd text, valuntil timestamptz, useconfig _text";
  return {
      {kPgAuthidOid, "pg_authid", kRoleColumns, produce_roles<true>},
      {kNoOid, "pg_roles", kRoleColumns, produce_roles<false>},
      {kNoOid, "pg_shadow", kUserColumns, produce_users<true>},
      {kNoOid, "pg_user", kUserColumns, produce_users<false>},
      {1261, "pg_auth_members", "roleid oid, member oid, grantor oid, admin_option bool",
       produce_memberships},
      {2964, "pg_db_role_setting", "setdatabase oid, setrole oid, setconfig _text",
       produce_login_settings},
      {826, "pg_default_acl",
       "oid oid, defaclrole oid, defaclnamespace oid, defaclobjtype char, defaclacl _aclitem",
       produce_default_privileges},
      {3394, "pg_init_privs",
       "objoid oid, classoid oid, objsubid int4 = 0, privtype char = i, initprivs _aclitem",
       produce_initial_privileges},
  };
}

}  // namespace sw
