#include <algorithm>

#include "catalog/entries/index_entry.h"
#include "catalog/entries/role_entry.h"
#include "catalog/entries/sequence_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/view_entry.h"
#include "catalog/stored_expression.h"
#include "catalog/user_types.h"

namespace sw {
namespace {

void append_oids(std::vector<Oid>& oids, const std::vector<Oid>& more) {
  oids.insert(oids.end(), more.begin(), more.end());
}

std::vector<Oid> dependencies_of_columns(const Relation& relation) {
  std::vector<Oid> oids;
  for (const Column& column : relation.columns) {
    if (column.is_dropped) continue;
    if (const Oid type = defining_object_of(column.type.type); type != kNoOid) oids.push_back(type);
    append_oids(oids, relations_named_by(column.default_value));
    append_oids(oids, types_used_by(column.default_value));
    append_oids(oids, types_used_by(column.generated));
  }
  return oids;
}

}  // namespace

std::string_view to_string(ObjectKind kind) {
  switch (kind) {
    case ObjectKind::kDatabase:
      return "database";
    case ObjectKind::kSchema:
      return "schema";
    case ObjectKind::kTable:
    case ObjectKind::kVirtualTable:
      return "table";
    case ObjectKind::kIndex:
      return "index";
    case ObjectKind::kSequence:
      return "sequence";
    case ObjectKind::kView:
      return "view";
    case ObjectKind::kExtension:
      return "extension";
    case ObjectKind::kRole:
      return "role";
    case ObjectKind::kEnum:
      return "type";
    case ObjectKind::kDefaultPrivileges:
      return "default privileges";
    case ObjectKind::kStatistics:
      break;
  }
  return "statistics";
}

std::optional<ColumnNo> Relation::find_column(std::string_view column_name) const {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!columns[i].is_dropped && columns[i].name == column_name) return static_cast<ColumnNo>(i);
  }
  return std::nullopt;
}

std::vector<ColumnNo> Relation::live_columns() const {
  std::vector<ColumnNo> numbers;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!columns[i].is_dropped) numbers.push_back(static_cast<ColumnNo>(i));
  }
  return numbers;
}

std::vector<Oid> TableEntry::dependencies() const {
  std::vector<Oid> oids = dependencies_of_columns(*this);
  for (const CheckConstraint& check : checks) append_oids(oids, types_used_by(check.condition));
  for (const ForeignKey& key : foreign_keys) {
    oids.push_back(key.referenced_table);
    oids.push_back(key.referenced_index);
  }
  return oids;
}

void TableEntry::add_column(Column column, Value missing) {
  layout.columns.push_back({column.type.type->stored_form(), OwnedValue(missing)});
  columns.push_back(std::move(column));
}

std::vector<Oid> IndexEntry::dependencies() const {
  std::vector<Oid> oids{table};
  for (const ExprPtr& value : definition.values) append_oids(oids, types_used_by(value));
  append_oids(oids, types_used_by(definition.predicate));
  return oids;
}

std::optional<ColumnNo> IndexEntry::table_column(std::size_t position) const {
  const auto* column = definition.values[position]->as<ColumnNode>();
  if (column == nullptr) return std::nullopt;
  return static_cast<ColumnNo>(column->id);
}

std::vector<Oid> SequenceEntry::dependencies() const {
  if (owning_table == kNoOid) return {};
  return {owning_table};
}

std::vector<Oid> ViewEntry::dependencies() const {
  std::vector<Oid> oids = dependencies_of_columns(*this);
  for (const ViewSource& source : sources) oids.push_back(source.relation);
  for (const ViewTypeName& name : type_names) oids.push_back(name.type);
  return oids;
}

std::vector<Oid> RoleEntry::dependencies() const {
  std::vector<Oid> oids(memberships.size());
  std::ranges::transform(memberships, oids.begin(), &Membership::role);
  return oids;
}

}  // namespace sw
