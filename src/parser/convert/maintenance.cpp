// Converts the commands that work on whole tables.
#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

ast::Vacuum::Table vacuum_table(const RawNode& node) {
  return {.name = relation_name(node["relation"]), .columns = names(node["va_cols"])};
}

}  // namespace

ast::Copy copy(const RawNode& node) {
  return {.is_from = node["is_from"].flag(),
          .table = relation_name(node["relation"]),
          .columns = names(node["attlist"]),
          .query = nested_statement(node["query"]),
          .file = optional_string(node["filename"]),
          .options = options(node["options"]),
          .where = expr(node["whereClause"])};
}

ast::Truncate truncate(const RawNode& node) {
  return {.tables = each(node["relations"], relation_name),
          .restart_identity = node["restart_seqs"].flag(),
          .cascade = cascades(node)};
}

ast::Vacuum vacuum(const RawNode& node) {
  return {.analyze_only = !node["is_vacuumcmd"].flag(),
          .options = options(node["options"]),
          .tables = each(node["rels"], vacuum_table)};
}

ast::Reindex reindex(const RawNode& node) {
  using enum ast::Reindex::Kind;
  const RawNode& relation = node["relation"];
  return {.kind = node["kind"].choose<ast::Reindex::Kind>({
              {"REINDEX_OBJECT_INDEX", kIndex},
              {"REINDEX_OBJECT_TABLE", kTable},
              {"REINDEX_OBJECT_SCHEMA", kSchema},
              {"REINDEX_OBJECT_SYSTEM", kSystem},
              {"REINDEX_OBJECT_DATABASE", kDatabase},
          }),
          .name = relation ? relation_name(relation) : qualified_name(node["name"]),
          .options = options(node["params"])};
}

ast::Checkpoint checkpoint(const RawNode&) { return {}; }

ast::Lock lock(const RawNode& node) {
  // PostgreSQL numbers the same modes from 1.
  return {.tables = each(node["relations"], relation_name),
          .mode = static_cast<LockMode>(node["mode"].number() - 1),
          .wait = node["nowait"].flag() ? LockWait::kNoWait : LockWait::kWait};
}

}  // namespace sw::convert
