// A database, and the objects whose parent it is.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "catalog/entries/catalog_object.h"

namespace sw {

// From ALTER DATABASE or ALTER ROLE ... SET.
struct LoginSetting {
  std::string name;
  std::string value;
  // For a role's: the only database in which it applies, or kNoOid.
  Oid database = kNoOid;
};

void list_fields(Fields& io, LoginSetting& setting);

struct DatabaseEntry : EntryOf<ObjectKind::kDatabase> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;

  bool is_template = false;
  bool allows_connections = true;
  // Negative for none.
  std::int32_t connection_limit = -1;
  std::vector<LoginSetting> settings;
};

struct SchemaEntry : EntryOf<ObjectKind::kSchema> {
  static const ObjectClass kClass;

  // Holds one session's temporary relations, and goes when that session does. Never stored.
  bool is_temporary = false;
};

// Says that the database has an extension, and where. Its members are built in: see extensions.h.
struct ExtensionEntry : EntryOf<ObjectKind::kExtension> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;

  Oid schema = kNoOid;
  std::string version;
};

using DatabasePtr = std::shared_ptr<const DatabaseEntry>;
using SchemaPtr = std::shared_ptr<const SchemaEntry>;

}  // namespace sw
