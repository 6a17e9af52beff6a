#include "engine/access/violation_redaction.h"

#include "catalog/catalog_session.h"

namespace sw {
namespace {

bool is_constraint_violation(const Diagnostic& diagnostic) {
  const std::string code(to_string(diagnostic.state));
  // The second class is that of a view's check option.
  return !diagnostic.table.empty() && (code.starts_with("23") || code.starts_with("44"));
}

bool may_read_table_of(const Diagnostic& diagnostic, CatalogSession& catalog) {
  const SchemaPtr schema = catalog.find_schema(diagnostic.schema);
  const RelationPtr table =
      schema == nullptr ? nullptr : catalog.latest()->find_relation(schema->oid, diagnostic.table);
  const Authority& authority = catalog.authority();
  if (table == nullptr) return authority.is_superuser();
  return authority.owns(*table) || (authority.privileges_on(*table) & privilege::kSelect) != 0;
}

}  // namespace

void withhold_unreadable_values(SqlError& error, CatalogSession& catalog) {
  const Diagnostic& diagnostic = error.diagnostic();
  if (is_constraint_violation(diagnostic) && !may_read_table_of(diagnostic, catalog)) {
    error.detail("");
  }
}

}  // namespace sw
