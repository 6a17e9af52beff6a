#include "parser/feature_names.h"

#include <utility>

#include <fmt/core.h>

namespace sw {
namespace {

constexpr std::pair<std::string_view, std::string_view> kFeatureNames[] = {
    {"AlterSystemStmt", "ALTER SYSTEM"},
    {"CallStmt", "CALL"},
    {"ClusterStmt", "CLUSTER"},
    {"CompositeTypeStmt", "CREATE TYPE ... AS (...)"},
    {"CreateDomainStmt", "CREATE DOMAIN"},
    {"CreateFunctionStmt", "CREATE FUNCTION or PROCEDURE"},
    {"CreatePolicyStmt", "CREATE POLICY"},
    {"CreateRangeStmt", "CREATE TYPE ... AS RANGE"},
    {"CreateStatsStmt", "CREATE STATISTICS"},
    {"CreateTableSpaceStmt", "CREATE TABLESPACE"},
    {"CreateTrigStmt", "CREATE TRIGGER"},
    {"CurrentOfExpr", "WHERE CURRENT OF"},
    {"DefineStmt", "defining an aggregate, operator, collation or base type"},
    {"DoStmt", "DO"},
    {"RangeTableFunc", "XMLTABLE"},
    {"RangeTableSample", "TABLESAMPLE"},
    {"RefreshMatViewStmt", "REFRESH MATERIALIZED VIEW"},
    {"RuleStmt", "CREATE RULE"},
    {"XmlExpr", "XML"},
    {"XmlSerialize", "XML"},
    {"AT_AttachPartition", "partitioning"},
    {"AT_ClusterOn", "CLUSTER ON"},
    {"AT_DetachPartition", "partitioning"},
    {"AT_DisableTrig", "DISABLE TRIGGER"},
    {"AT_DisableTrigAll", "DISABLE TRIGGER"},
    {"AT_DisableTrigUser", "DISABLE TRIGGER"},
    {"AT_DropCluster", "SET WITHOUT CLUSTER"},
    {"AT_DropOids", "SET WITHOUT OIDS"},
    {"AT_EnableTrig", "ENABLE TRIGGER"},
    {"AT_EnableTrigAll", "ENABLE TRIGGER"},
    {"AT_EnableTrigUser", "ENABLE TRIGGER"},
    {"AT_EnableRowSecurity", "row-level security"},
    {"AT_ReplicaIdentity", "REPLICA IDENTITY"},
    {"AT_SetStorage", "SET STORAGE"},
    {"AT_SetTableSpace", "SET TABLESPACE"},
    {"OBJECT_DOMAIN", "a domain"},
    {"OBJECT_FUNCTION", "a user-defined function"},
    {"OBJECT_MATVIEW", "a materialized view"},
    {"OBJECT_TRIGGER", "a trigger"},
    {"SORTBY_USING", "ORDER BY ... USING"},
    {"TRANS_STMT_COMMIT_PREPARED", "two-phase commit"},
    {"TRANS_STMT_PREPARE", "two-phase commit"},
    {"TRANS_STMT_ROLLBACK_PREPARED", "two-phase commit"},
    {"VAR_SET_CURRENT", "SET ... FROM CURRENT"},
    {"CASCADED_CHECK_OPTION", "WITH CHECK OPTION"},
    {"LOCAL_CHECK_OPTION", "WITH CHECK OPTION"},
    {"bsval", "a bit string"},
    {"cols", "a privilege on columns"},
    {"compression", "COMPRESSION"},
    {"cycle_clause", "CYCLE"},
    {"fk_del_set_cols", "a column list for SET NULL or SET DEFAULT"},
    {"indexspace", "TABLESPACE"},
    {"inhRelations", "table inheritance or partitioning"},
    {"intoClause", "SELECT INTO in a subquery"},
    {"is_no_inherit", "NO INHERIT"},
    {"is_program", "COPY with PROGRAM"},
    {"join_using_alias", "an alias for JOIN ... USING"},
    {"ofTypename", "CREATE TABLE ... OF"},
    {"opclassopts", "an option of an operator class"},
    {"partspec", "partitioning"},
    {"schemaElts", "CREATE SCHEMA with objects inside"},
    {"search_clause", "SEARCH"},
    {"setof", "SETOF"},
    {"tableSpace", "TABLESPACE"},
    {"tableSpaceName", "TABLESPACE"},
    {"tablespacename", "TABLESPACE"},
};

}  // namespace

std::string feature_name(std::string_view raw_name) {
  for (const auto& [raw, name] : kFeatureNames) {
    if (raw == raw_name) return std::string(name);
  }
  return fmt::format("the syntax that PostgreSQL calls {}", raw_name);
}

}  // namespace sw
