#include "system_views/definitions.h"

#include <algorithm>

#include <fmt/format.h>

#include "catalog/entries/domain_entry.h"
#include "catalog/stored_expression.h"
#include "catalog/triggers.h"
#include "expr/deparse.h"
#include "rewrite/view_definition.h"
#include "system_views/builtin_numbers.h"
#include "system_views/catalog_names.h"
#include "txn/transaction.h"
#include "types/quoting.h"

namespace sw {
namespace {

std::string quoted_column_list(const Relation& table, const std::vector<ColumnNo>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const ColumnNo column : columns)
    names.push_back(quote_identifier(table.columns[column].name));
  return fmt::format("({})", fmt::join(names, ", "));
}

std::string with_clause(const std::vector<std::string>& options) {
  if (options.empty()) return "";
  std::vector<std::string> spelled;
  for (const std::string& option : options) {
    const std::size_t value_start = option.find('=') + 1;
    const std::string value = option.substr(value_start);
    spelled.push_back(option.substr(0, value_start) +
                      (quote_identifier(value) == value ? value : quote_literal(value)));
  }
  return fmt::format(" WITH ({})", fmt::join(spelled, ", "));
}

std::string check_text(std::string_view condition, const CheckConstraint& check) {
  return fmt::format("CHECK ({}){}", condition, check.is_validated ? "" : " NOT VALID");
}

std::string deferral_text(bool is_deferrable, bool is_initially_deferred) {
  if (!is_deferrable) return "";
  return is_initially_deferred ? " DEFERRABLE INITIALLY DEFERRED" : " DEFERRABLE";
}

bool looks_like_call(const Expr& expr) {
  if (const auto* call = expr.as<CallNode>()) return call->syntax == CallNode::Syntax::kFunction;
  return expr.as<CoalesceNode>() || expr.as<NullIfNode>() || expr.as<MinMaxNode>();
}

}  // namespace

char TableConstraint::type() const {
  if (trigger != nullptr) return 't';
  if (index == nullptr) return check != nullptr ? 'c' : 'f';
  if (index->constraint == IndexEntry::Constraint::kExclusion) return 'x';
  return index->constraint == IndexEntry::Constraint::kPrimaryKey ? 'p' : 'u';
}

std::vector<ColumnNo> TableConstraint::columns() const {
  if (trigger != nullptr) return {};
  if (check != nullptr) return to_numbers(columns_used_by(check->condition));
  if (foreign_key != nullptr) return foreign_key->columns;
  std::vector<ColumnNo> keys;
  for (std::size_t i = 0; i < index->definition.shape.keys.size(); ++i) {
    if (const std::optional<ColumnNo> column = index->table_column(i)) keys.push_back(*column);
  }
  return keys;
}

bool TableConstraint::is_deferrable() const {
  if (index != nullptr) return index->definition.deferral.has_value();
  if (trigger != nullptr) return trigger->is_deferrable;
  return foreign_key != nullptr && foreign_key->is_deferrable;
}

bool TableConstraint::is_initially_deferred() const {
  if (!is_deferrable()) return false;
  if (index != nullptr) return index->definition.deferral->is_initially_deferred;
  return trigger != nullptr ? trigger->is_initially_deferred : foreign_key->is_initially_deferred;
}

const std::string& TableConstraint::comment() const {
  if (trigger != nullptr) return trigger->constraint_comment;
  if (index != nullptr) return index->constraint_comment;
  return check != nullptr ? check->comment : foreign_key->comment;
}

std::vector<TableConstraint> constraints_of(const CatalogSnapshot& catalog, const TablePtr& table) {
  std::vector<TableConstraint> constraints;
  for (const CheckConstraint& check : table->checks) {
    constraints.push_back({.oid = check.oid, .name = check.name, .table = table, .check = &check});
  }
  for (const IndexPtr& index : catalog.indexes_of(table->oid)) {
    if (index->constraint == IndexEntry::Constraint::kNone) continue;
    constraints.push_back({index->constraint_oid, index->name, table, index});
  }
  for (const ForeignKey& key : table->foreign_keys) {
    constraints.push_back({.oid = key.oid, .name = key.name, .table = table, .foreign_key = &key});
  }
  for (const TriggerPtr& trigger : triggers_of(catalog, table->oid)) {
    if (!trigger->is_constraint()) continue;
    constraints.push_back({.oid = trigger->constraint_oid,
                           .name = trigger->constraint_name,
                           .table = table,
                           .trigger = trigger});
  }
  return constraints;
}

TablePtr table_of_constraint(const CatalogSnapshot& catalog, Oid oid) {
  const ObjectPtr holder = catalog.holder_of(oid);
  if (const IndexPtr index = entry_cast<IndexEntry>(holder))
    return catalog.find<TableEntry>(index->table);
  const bool is_trigger = holder != nullptr && holder->kind == ObjectKind::kTrigger;
  return entry_cast<TableEntry>(is_trigger ? catalog.find(holder->parent) : holder);
}

std::optional<TableConstraint> find_table_constraint(const CatalogSnapshot& catalog, Oid oid) {
  const TablePtr table = table_of_constraint(catalog, oid);
  if (table == nullptr) return std::nullopt;
  for (const TableConstraint& constraint : constraints_of(catalog, table)) {
    if (constraint.oid == oid) return constraint;
  }
  return std::nullopt;
}

const CheckConstraint* find_domain_check(const CatalogSnapshot& catalog, Oid oid) {
  const DomainPtr domain = entry_cast<DomainEntry>(catalog.holder_of(oid));
  if (domain == nullptr) return nullptr;
  const auto found = std::ranges::find(domain->checks, oid, &CheckConstraint::oid);
  return found == domain->checks.end() ? nullptr : &*found;
}

std::string_view to_string(ForeignKey::Action action) {
  constexpr std::string_view kNames[] = {"NO ACTION", "RESTRICT", "CASCADE", "SET NULL",
                                         "SET DEFAULT"};
  return kNames[static_cast<int>(action)];
}

DefinitionWriter::DefinitionWriter(CatalogSession& session, bool pretty)
    : session_(session), catalog_(session.latest()), pretty_(pretty) {}

FormatContext DefinitionWriter::format_with(const CatalogNames& names) const {
  return {.settings = &session_.settings(), .names = &names};
}

std::string DefinitionWriter::expression(const Expr& expr, const Relation& table) const {
  const CatalogNames names(session_);
  return deparse_stored(expr, table, format_with(names), pretty_);
}

std::string DefinitionWriter::domain_expression(const Expr& expr) const {
  const CatalogNames names(session_);
  return deparse(expr, {.column_name = [](ColumnId) { return "VALUE"; },
                        .format = format_with(names),
                        .pretty = pretty_});
}

std::string DefinitionWriter::domain_check(const CheckConstraint& check) const {
  return check_text(domain_expression(*check.condition), check);
}

std::string DefinitionWriter::index_value(const IndexEntry& index, std::size_t position) const {
  const Expr& value = *index.definition.values[position];
  const std::string text = expression(value, *catalog_->find<Relation>(index.table));
  return index.table_column(position) || looks_like_call(value) ? text : "(" + text + ")";
}

std::string DefinitionWriter::operator_class(const IndexEntry& index, std::size_t position) const {
  const std::string& name = index.definition.shape.keys[position].operator_class;
  const ListedOperatorClass* listed = listed_class_of(index, position);
  if (name.empty() || (listed != nullptr && listed->is_default)) return "";
  return " " + (listed == nullptr ? quote_identifier(name) : visible_name_of(session_, *listed));
}

std::string DefinitionWriter::index_key(const IndexEntry& index, std::size_t position) const {
  const IndexColumn& column = index.definition.shape.keys[position];
  std::string text = index_value(index, position) + operator_class(index, position);
  if (column.key.descending) text += " DESC";
  if (column.key.nulls_first != column.key.descending) {
    text += column.key.nulls_first ? " NULLS FIRST" : " NULLS LAST";
  }
  return text;
}

std::string DefinitionWriter::included_columns(const IndexEntry& index) const {
  std::vector<std::string> names;
  for (std::size_t i = index.definition.shape.keys.size(); i < index.columns.size(); ++i) {
    names.push_back(index_value(index, i));
  }
  return names.empty() ? "" : fmt::format(" INCLUDE ({})", fmt::join(names, ", "));
}

std::string DefinitionWriter::index(const IndexEntry& index) const {
  const IndexDefinition& definition = index.definition;
  const RelationPtr table = catalog_->find<Relation>(index.table);
  const std::string table_name =
      pretty_ ? visible_name_of(session_, *table) : qualified_name_of(*catalog_, *table);
  std::vector<std::string> keys(definition.shape.keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = index_key(index, i);

  std::string text =
      fmt::format("CREATE {}INDEX {} ON {} USING {} ({})", definition.shape.unique ? "UNIQUE " : "",
                  quote_identifier(index.name), table_name, definition.method->traits().name,
                  fmt::join(keys, ", "));
  text += included_columns(index);
  if (definition.shape.nulls_not_distinct) text += " NULLS NOT DISTINCT";
  text += with_clause(index.with_options);
  if (definition.predicate != nullptr)
    text += " WHERE " + expression(*definition.predicate, *table);
  return text;
}

std::string DefinitionWriter::foreign_key(const TableEntry& table, const ForeignKey& key) const {
  const RelationPtr referenced = catalog_->find<Relation>(key.referenced_table);
  std::string text =
      fmt::format("FOREIGN KEY {} REFERENCES {}{}", quoted_column_list(table, key.columns),
                  visible_name_of(session_, *referenced),
                  quoted_column_list(*referenced, key.referenced_columns));
  if (key.match_full) text += " MATCH FULL";
  if (key.on_update != ForeignKey::Action::kNoAction) {
    text += fmt::format(" ON UPDATE {}", to_string(key.on_update));
  }
  if (key.on_delete != ForeignKey::Action::kNoAction) {
    text += fmt::format(" ON DELETE {}", to_string(key.on_delete));
  }
  if (!key.set_columns.empty()) text += " " + quoted_column_list(table, key.set_columns);
  text += deferral_text(key.is_deferrable, key.is_initially_deferred);
  return key.is_validated ? text : text + " NOT VALID";
}

std::string DefinitionWriter::view(const ViewEntry& view) const {
  const CatalogNames names(session_);
  return view_definition(view, *catalog_, format_with(names), pretty_) + ";";
}

std::string DefinitionWriter::exclusion(const IndexEntry& index) const {
  const IndexDefinition& definition = index.definition;
  std::vector<std::string> elements = definition.exclusion.value().operators;
  const CatalogNames names(session_);
  for (std::size_t i = 0; i < elements.size(); ++i) {
    const Function& compares = definition.exclusion.value().operator_of(i);
    elements[i] = fmt::format("{} WITH {}", index_key(index, i),
                              deparse_routine(compares, format_with(names)));
  }
  std::string text = fmt::format("EXCLUDE USING {} ({}){}{}", definition.method->traits().name,
                                 fmt::join(elements, ", "), included_columns(index),
                                 with_clause(index.with_options));
  if (definition.predicate == nullptr) return text;
  const RelationPtr table = catalog_->find<Relation>(index.table);
  return fmt::format("{} WHERE ({})", text, expression(*definition.predicate, *table));
}

std::string DefinitionWriter::constraint(const TableConstraint& constraint) const {
  const TableEntry& table = *constraint.table;
  if (constraint.foreign_key != nullptr) return foreign_key(table, *constraint.foreign_key);
  if (const CheckConstraint* check = constraint.check) {
    return check_text(expression(*check->condition, table), *check);
  }
  const std::string deferral =
      deferral_text(constraint.is_deferrable(), constraint.is_initially_deferred());
  if (constraint.trigger != nullptr) return "TRIGGER" + deferral;
  if (constraint.type() == 'x') return exclusion(*constraint.index) + deferral;
  std::string text = constraint.type() == 'p' ? "PRIMARY KEY " : "UNIQUE ";
  if (constraint.index->definition.shape.nulls_not_distinct) text += "NULLS NOT DISTINCT ";
  return text + quoted_column_list(table, constraint.columns()) +
         included_columns(*constraint.index) + deferral;
}

}  // namespace sw
