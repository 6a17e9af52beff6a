#include "system_views/system_views.h"

#include <type_traits>

#include "system_views/functions/functions.h"
#include "system_views/relations/relations.h"

namespace sw {

std::vector<VirtualTablePtr> system_relations() {
  // Stored views refer to system views by these numbers, so each family has a range of its own, and
  // grows at its end only.
  constexpr Oid kFirstSystemViewOid = kInformationSchemaOid + 1000;
  constexpr Oid kOidsPerFamily = 100;
  const std::vector<SystemRelation> families[] = {
      relation_catalogs(),
      constraint_catalogs(),
      server_catalogs(),
      summary_views(),
      monitoring_views(),
      information_schema_views(),
      empty_catalogs(),
      role_catalogs(),
      type_catalogs(),
      statistics_views(),
      standard_constraint_views(),
      session_views(),
  };

  static_assert(kFirstSystemViewOid + std::extent_v<decltype(families)> * kOidsPerFamily <=
                kFirstUserOid);

  std::vector<VirtualTablePtr> relations;
  Oid first_oid = kFirstSystemViewOid;
  for (const std::vector<SystemRelation>& family : families) {
    Oid view_oid = first_oid;
    for (const SystemRelation& relation : family) {
      relations.push_back(
          make_virtual_table(relation, relation.oid == kNoOid ? view_oid++ : relation.oid));
    }
    first_oid += kOidsPerFamily;
  }
  return relations;
}

void register_catalog_functions(FunctionRegistry& registry) {
  register_size_functions(registry);
  register_definition_functions(registry);
  register_lookup_functions(registry);
  register_privilege_functions(registry);
}

}  // namespace sw
