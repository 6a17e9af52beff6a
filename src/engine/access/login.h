// What the catalog says of a session that is about to open. That the client is who it claims to be
// has been settled before.
#pragma once

#include "catalog/catalog_snapshot.h"
#include "engine/settings/setting_values.h"

namespace sw {

class Database;
struct SessionOptions;

struct Login {
  RolePtr role;
  DatabasePtr database;
  // The server's, then those of ALTER DATABASE and ALTER ROLE, then the client's.
  SettingValues settings;
};

// Throws 28000 if the role does not exist or may not log in, 3D000 if the database does not exist,
// and what SET would for a setting of the client's. `warnings` hears of bad stored settings.
Login log_in(const Database& database, const SessionOptions& options, NoticeSink& warnings);

}  // namespace sw
