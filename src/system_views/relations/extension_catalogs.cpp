// The extensions that a database has, and those that it could have.
#include "catalog/extensions.h"
#include "system_views/relations/relations.h"
#include "types/conversion.h"

namespace sw {
namespace {

void produce_extensions(SystemRows& rows) {
  for (const ExtensionPtr& entry : rows.all<ExtensionEntry>()) {
    // A database's own entry for plpgsql hides the shared one.
    if (rows.catalog().find_extension(rows.session().database(), entry->name) != entry) continue;
    rows.add({{"oid", entry->oid},
              {"extname", entry->name},
              {"extowner", entry->owner},
              {"extnamespace", entry->schema},
              {"extrelocatable", entry->name != kPlpgsqlExtension},
              {"extversion", entry->version}});
  }
}

void produce_available_extensions(SystemRows& rows) {
  for (const Extension& extension : available_extensions()) {
    const ExtensionPtr entry = installation_of(rows.session(), extension);
    rows.add({{"name", extension.name},
              {"default_version", extension.default_version()},
              {"installed_version", entry == nullptr ? Value() : Value::from_bytes(entry->version)},
              {"comment", extension.comment}});
  }
}

void produce_extension_versions(SystemRows& rows) {
  for (const Extension& extension : available_extensions()) {
    const ExtensionPtr entry = installation_of(rows.session(), extension);
    const bool is_fixed = extension.name == kPlpgsqlExtension;
    for (std::string_view rest = extension.versions; !rest.empty(); skip_spaces(rest)) {
      const std::string_view version = take_while(rest, [](char c) { return c != ' '; });
      rows.add({{"name", extension.name},
                {"version", version},
                {"installed", entry != nullptr && entry->version == version},
                {"relocatable", !is_fixed},
                {"schema", only_if(is_fixed, std::string_view("pg_catalog"))},
                {"comment", extension.comment}});
    }
  }
}

}  // namespace

std::vector<SystemRelation> extension_catalogs() {
  return {
      {kPgExtensionOid, "pg_extension",
       "oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool, "
       "extversion text, extconfig _oid, extcondition _text",
       produce_extensions},
      {kNoOid, "pg_available_extensions",
       "name name, default_version text, installed_version text, comment text",
       produce_available_extensions},
      {kNoOid, "pg_available_extension_versions",
       "name name, version text, installed bool, superuser bool = t, trusted bool = t, "
       "relocatable bool, schema name, requires _name, comment text",
       produce_extension_versions},
  };
}

}  // namespace sw
