#include "expr/extensions/members.h"

namespace sw {

void add_extension_members(FunctionRegistry& registry) {
  registry.add_to_extension("btree_gist", add_btree_gist_members);
  registry.add_to_extension("citext", add_citext_members);
  registry.add_to_extension("pg_trgm", add_pg_trgm_members);
  registry.add_to_extension("pgcrypto", add_pgcrypto_ciphers);
  registry.add_to_extension("pgcrypto", add_pgcrypto_hashes);
  registry.add_to_extension("unaccent", add_unaccent_members);
  registry.add_to_extension("uuid-ossp", add_uuid_ossp_members);
}

}  // namespace sw
