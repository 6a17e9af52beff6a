#include "catalog/entries/database_entry.h"

#include "catalog/entries/fields.h"

namespace sw {

constinit const ObjectClass DatabaseEntry::kClass = class_for<DatabaseEntry>({
    .kind = ObjectKind::kDatabase,
    .noun = "database",
    .names = NameSpace::kDatabases,
    .privileges = privilege::kCreate | privilege::kTemporary | privilege::kConnect,
    .public_privileges = privilege::kTemporary | privilege::kConnect,
});

constinit const ObjectClass SchemaEntry::kClass = class_for<SchemaEntry>({
    .kind = ObjectKind::kSchema,
    .noun = "schema",
    .names = NameSpace::kSchemas,
    .privileges = privilege::kUsage | privilege::kCreate,
});

constinit const ObjectClass ExtensionEntry::kClass = class_for<ExtensionEntry>(
    {.kind = ObjectKind::kExtension, .noun = "extension", .names = NameSpace::kExtensions});

void list_fields(Fields& io, LoginSetting& setting) {
  io(1, setting.name);
  io(2, setting.value);
  io(3, setting.database);
}

void DatabaseEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(20, is_template);
  io(21, allows_connections);
  io(22, connection_limit);
  io(23, settings);
}

void ExtensionEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io.reference(20, schema);
  io(21, version);
}

void ExtensionEntry::add_dependencies(Dependencies& edges) const {
  edges.push_back({{oid}, {schema}});
}

}  // namespace sw
