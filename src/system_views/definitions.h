// Spelling indexes and constraints as the SQL that would create them. Clients parse it, so it is
// spelled as PostgreSQL spells it.
#pragma once

#include "catalog/catalog_session.h"
#include "catalog/entries/trigger_entry.h"
#include "system_views/catalog_names.h"

namespace sw {

// A constraint of any kind. Exactly one of the last four is set.
struct TableConstraint {
  // pg_constraint.contype
  char type() const;
  // The columns that it constrains.
  std::vector<ColumnNo> columns() const;
  const std::string& comment() const;
  bool is_deferrable() const;
  bool is_initially_deferred() const;

  Oid oid = kNoOid;
  std::string name;
  TablePtr table;
  IndexPtr index;
  const CheckConstraint* check = nullptr;
  const ForeignKey* foreign_key = nullptr;
  TriggerPtr trigger;
};

std::vector<TableConstraint> constraints_of(const CatalogSnapshot& catalog, const TablePtr& table);
// "NO ACTION".
// By a constraint's oid. What they give lasts as long as `catalog`.
TablePtr table_of_constraint(const CatalogSnapshot& catalog, Oid oid);
std::optional<TableConstraint> find_table_constraint(const CatalogSnapshot& catalog, Oid oid);
const CheckConstraint* find_domain_check(const CatalogSnapshot& catalog, Oid oid);

std::string_view to_string(ForeignKey::Action action);

class DefinitionWriter {
 public:
  // With `pretty`, needless parentheses and schemas are left out.
  DefinitionWriter(CatalogSession& session, bool pretty);

  // The objects given to these must be from this snapshot.
  const CatalogSnapshot& catalog() const { return *catalog_; }

  std::string expression(const Expr& expr, const Relation& table) const;
  std::string index(const IndexEntry& index) const;
  // A key or an included column, without its options.
  std::string index_value(const IndexEntry& index, std::size_t position) const;
  std::string constraint(const TableConstraint& constraint) const;
  std::string trigger(const TriggerEntry& trigger) const;
  // What is within WHEN (...), and "EXECUTE FUNCTION f('a')".
  std::string trigger_condition(const TriggerEntry& trigger) const;
  std::string trigger_action(const TriggerEntry& trigger) const;
  std::string view(const ViewEntry& view) const;
  std::string domain_expression(const Expr& expr) const;
  std::string domain_check(const CheckConstraint& check) const;

 private:
  FormatContext format_with(const CatalogNames& names) const;
  std::string index_key(const IndexEntry& index, std::size_t position) const;
  std::string operator_class(const IndexEntry& index, std::size_t position) const;
  std::string exclusion(const IndexEntry& index) const;
  std::string included_columns(const IndexEntry& index) const;
  std::string foreign_key(const TableEntry& table, const ForeignKey& key) const;

  CatalogSession& session_;
  CatalogSnapshotPtr catalog_;
  bool pretty_;
};

}  // namespace sw
