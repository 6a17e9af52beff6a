#include "catalog/entries/trigger_entry.h"

#include <algorithm>

#include "catalog/entries/fields.h"
#include "catalog/stored_expression.h"

namespace sw {

constinit const ObjectClass TriggerEntry::kClass = class_for<TriggerEntry>(
    {.kind = ObjectKind::kTrigger, .noun = "trigger", .names = NameSpace::kTriggers});

TriggerColumn TriggerColumn::from_id(ColumnId id) {
  TriggerColumn column{.is_new = id % 2 == 1};
  if (id >= 2) column.number = static_cast<ColumnNo>(id / 2 - 1);
  return column;
}

void TriggerEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io.reference(20, function);
  io(21, arguments);
  io(22, timing);
  io(23, operations);
  io(24, is_for_each_row);
  io(25, columns);
  io(26, condition);
  io(27, old_table);
  io(28, new_table);
  io(29, firing);
  io.own(30, constraint_oid);
  io(31, constraint_name);
  io(32, constraint_comment);
  io.reference(33, referenced_table);
  io(34, is_deferrable);
  io(35, is_initially_deferred);
}

void TriggerEntry::add_dependencies(Dependencies& edges) const {
  const ObjectAddress self{oid};
  edges.push_back({self, {parent}, Dependency::Kind::kAutomatic});
  if (referenced_table != kNoOid) {
    edges.push_back({self, {referenced_table}, Dependency::Kind::kAutomatic});
  }
  if (function >= kFirstUserOid) edges.push_back({self, {function}});

  std::vector<ColumnNo> used = columns;
  for (const TriggerColumn& column : condition_columns()) {
    if (column.number) used.push_back(*column.number);
  }
  if (!used.empty()) depend_on_columns(edges, self, parent, used);
  depend_on_expression(edges, self, condition);
}

bool TriggerEntry::fires_on(TriggerOperation operation) const {
  return std::ranges::count(operations, operation) > 0;
}

std::vector<TriggerColumn> TriggerEntry::condition_columns() const {
  std::vector<TriggerColumn> read;
  if (condition == nullptr) return read;
  walk(*condition, [&](const Expr& node) {
    if (const auto* column = node.as<ColumnNode>()) {
      read.push_back(TriggerColumn::from_id(column->id));
    }
  });
  return read;
}

std::string_view to_string(TriggerTiming timing) {
  constexpr std::string_view kNames[] = {"BEFORE", "AFTER", "INSTEAD OF"};
  return kNames[static_cast<int>(timing)];
}

std::string_view to_string(TriggerOperation operation) {
  constexpr std::string_view kNames[] = {"INSERT", "UPDATE", "DELETE", "TRUNCATE"};
  return kNames[static_cast<int>(operation)];
}

}  // namespace sw
