#include "system_views/system_views.h"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "base/check.h"
#include "system_views/functions/functions.h"
#include "system_views/relations/relations.h"
#include "system_views/relations/routine_catalogs.h"

namespace sw {
namespace {

struct SystemViewOid {
  Oid oid;
  std::string_view name;
};

// Stored views and regclass values hold these, so none may change or go to another view.
constexpr SystemViewOid kSystemViewOids[] = {
    {14200, "pg_available_extensions"},
    {14300, "pg_tables"},
    {14301, "pg_indexes"},
    {14302, "pg_views"},
    {14303, "pg_sequences"},
    {14304, "pg_stats"},
    {14400, "pg_stat_activity"},
    {14401, "pg_stat_progress_create_index"},
    {14402, "pg_locks"},
    {14403, "pg_settings"},
    {14500, "schemata"},
    {14501, "tables"},
    {14502, "columns"},
    {14503, "views"},
    {14504, "sequences"},
    {14505, "table_privileges"},
    {14506, "role_table_grants"},
    {14510, "routines"},
    {14511, "parameters"},
    {14512, "routine_privileges"},
    {14600, "pg_matviews"},
    {14601, "pg_seclabels"},
    {14602, "pg_user_mappings"},
    {14603, "pg_prepared_xacts"},
    {14604, "pg_policies"},
    {14605, "pg_rules"},
    {14606, "triggers"},
    {14700, "pg_roles"},
    {14701, "pg_shadow"},
    {14702, "pg_user"},
    {14900, "pg_stat_user_tables"},
    {14901, "pg_stat_user_indexes"},
    {14902, "pg_stat_database"},
    {14903, "sapwood_stat_upserts"},
    {14904, "sapwood_index_bloat"},
    {14905, "pg_stat_all_tables"},
    {14906, "pg_stat_all_indexes"},
    {14907, "pg_statio_all_tables"},
    {15000, "table_constraints"},
    {15001, "key_column_usage"},
    {15002, "constraint_column_usage"},
    {15003, "referential_constraints"},
    {15004, "check_constraints"},
    {15010, "pg_available_extension_versions"},
    {15020, "pg_timezone_abbrevs"},
    {15021, "pg_timezone_names"},
    {15030, "domains"},
    {15031, "domain_constraints"},
    {15032, "column_domain_usage"},
    {15033, "attributes"},
    {15034, "element_types"},
    {15035, "user_defined_types"},
    {15040, "triggered_update_columns"},
    {15100, "pg_cursors"},
    {15101, "pg_prepared_statements"},
};
static_assert(std::ranges::adjacent_find(kSystemViewOids, std::greater_equal(),
                                         &SystemViewOid::oid) == std::end(kSystemViewOids),
              "the oids must ascend, so that none repeats");
static_assert(std::rbegin(kSystemViewOids)->oid < kFirstUserOid);

Oid system_relation_oid(const SystemRelation& relation) {
  if (relation.oid != kNoOid) return relation.oid;
  const auto* found = std::ranges::find(kSystemViewOids, relation.name, &SystemViewOid::name);
  if (found == std::end(kSystemViewOids))
    panic(fmt::format("system view {} has no oid", relation.name));
  return found->oid;
}

}  // namespace

std::vector<VirtualTablePtr> system_relations() {
  const std::vector<SystemRelation> families[] = {
      relation_catalogs(),
      constraint_catalogs(),
      server_catalogs(),
      text_search_catalogs(),
      extension_catalogs(),
      summary_views(),
      {extended_statistics_catalog()},
      monitoring_views(),
      information_schema_views(),
      empty_catalogs(),
      role_catalogs(),
      routine_catalogs(),
      time_zone_views(),
      type_catalogs(),
      statistics_views(),
      standard_constraint_views(),
      standard_type_views(),
      session_views(),
      trigger_catalogs(),
  };

  std::vector<VirtualTablePtr> relations;
  for (const std::vector<SystemRelation>& family : families) {
    for (const SystemRelation& relation : family) {
      relations.push_back(make_virtual_table(relation, system_relation_oid(relation)));
    }
  }
  return relations;
}

void register_catalog_functions(FunctionRegistry& registry) {
  register_size_functions(registry);
  register_routine_functions(registry);
  register_extended_statistics_functions(registry);
  register_updatability_functions(registry);
  register_definition_functions(registry);
  register_extension_functions(registry);
  register_lookup_functions(registry);
  register_privilege_functions(registry);
}

}  // namespace sw
