// The families of system relations. Their columns are PostgreSQL 15's.
#pragma once

#include "system_views/system_relation.h"

namespace sw {

// Rows of one catalog name another by these.
inline constexpr Oid kPgTypeOid = 1247;
inline constexpr Oid kPgClassOid = 1259;
inline constexpr Oid kPgAuthidOid = 1260;
inline constexpr Oid kPgDatabaseOid = 1262;
inline constexpr Oid kPgAttrdefOid = 2604;
inline constexpr Oid kPgConstraintOid = 2606;
inline constexpr Oid kPgNamespaceOid = 2615;
inline constexpr Oid kPgRewriteOid = 2618;
inline constexpr Oid kPgExtensionOid = 3079;

// pg_class, pg_attribute and what else describes relations.
std::vector<SystemRelation> relation_catalogs();
// pg_constraint, pg_depend and pg_description.
std::vector<SystemRelation> constraint_catalogs();
SystemRelation dependency_catalog();
// pg_trigger, and information_schema's views of it.
std::vector<SystemRelation> trigger_catalogs();
std::vector<SystemRelation> extension_catalogs();
// pg_statistic_ext.
SystemRelation extended_statistics_catalog();
// pg_roles, and what else describes roles and their privileges.
std::vector<SystemRelation> role_catalogs();
// pg_type, and the casts, functions and operators of types.
std::vector<SystemRelation> type_catalogs();
// pg_ts_config and its kin.
std::vector<SystemRelation> text_search_catalogs();
// pg_database and what else describes the server.
std::vector<SystemRelation> server_catalogs();
// pg_tables, pg_indexes and other conveniences.
std::vector<SystemRelation> summary_views();
// pg_stat_activity, pg_locks and their kin.
std::vector<SystemRelation> monitoring_views();
// pg_stat_user_tables and the other views of counters.
std::vector<SystemRelation> statistics_views();
SystemRelation upsert_statistics_view();
SystemRelation index_bloat_view();
// pg_timezone_names and pg_timezone_abbrevs.
std::vector<SystemRelation> time_zone_views();
// pg_cursors and pg_prepared_statements.
std::vector<SystemRelation> session_views();
// The views of information_schema: those of relations, and those of constraints.
std::vector<SystemRelation> information_schema_views();
std::vector<SystemRelation> standard_constraint_views();
// Those of domains and composite types.
std::vector<SystemRelation> standard_type_views();
// The catalogs of features that Sapwood lacks, which clients query all the same.
std::vector<SystemRelation> empty_catalogs();

}  // namespace sw
