#include <algorithm>

#include "catalog/entries/index_entry.h"
#include "catalog/entries/sequence_entry.h"
#include "catalog/entries/table_entry.h"
#include "catalog/entries/view_entry.h"
#include "catalog/stored_expression.h"

namespace sw {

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
  std::vector<Oid> oids;
  for (const Column& column : columns) {
    for (const Oid relation : relations_named_by(column.default_value)) oids.push_back(relation);
  }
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
  std::vector<Oid> oids(sources.size());
  std::ranges::transform(sources, oids.begin(), &ViewSource::relation);
  return oids;
}

}  // namespace sw
