#include "catalog/entries/table_entry.h"

#include <algorithm>

#include <fmt/core.h>

#include "catalog/entries/fields.h"
#include "catalog/stored_expression.h"
#include "catalog/user_types.h"
#include "types/builtin_types.h"

namespace sw {

constinit const ObjectClass TableEntry::kClass = class_for<TableEntry>({
    .kind = ObjectKind::kTable,
    .noun = "table",
    .names = NameSpace::kRelations,
    .privileges = kTablePrivileges,
});

constinit const ObjectClass TableEntry::kMaterializedViewClass = class_for<TableEntry>({
    .kind = ObjectKind::kMaterializedView,
    .noun = "materialized view",
    .names = NameSpace::kRelations,
});

void list_fields(Fields& io, Materialization& materialization) {
  io(1, materialization.query);
  io(2, materialization.is_populated);
}

void list_fields(Fields& io, TableTuning& tuning) {
  io.reference(1, tuning.clustered_index);
  io(2, tuning.replica_identity);
  io.reference(3, tuning.replica_index);
  io(4, tuning.toast_options);
  io.own(5, tuning.toast_oid);
}

void list_fields(Fields& io, RowLayout::Column& column) {
  io(1, column.form);
  io(2, column.missing);
}

void list_fields(Fields& io, CheckConstraint& check) {
  io.own(1, check.oid);
  io(2, check.name);
  io(3, check.condition);
  io(4, check.is_validated);
  io(5, check.comment);
}

void list_fields(Fields& io, ForeignKey& key) {
  io.own(1, key.oid);
  io(2, key.name);
  io(3, key.columns);
  io(4, key.referenced_columns);
  io.reference(5, key.referenced_table);
  io.reference(6, key.referenced_index);
  io(7, key.on_update);
  io(8, key.on_delete);
  io(9, key.match_full);
  io(10, key.is_deferrable);
  io(11, key.is_initially_deferred);
  io(12, key.is_validated);
  io(13, key.comment);
  io(14, key.set_columns);
}

void TableEntry::list_fields(Fields& io) {
  Relation::list_fields(io);
  io(20, layout.columns);
  io(21, checks);
  io(22, foreign_keys);
  io(30, materialization);
  io(31, tuning);
  // As its own, so that no later key gets the oid of a dropped one and is born disabled.
  io.own(40, disabled_keys);
  io(23, fillfactor);
  io(24, on_commit);
}

void TableEntry::add_dependencies(Dependencies& edges) const {
  using enum Dependency::Kind;
  using enum ObjectAddress::Part;
  if (materialization) return as_view().add_dependencies(edges);
  for (const ColumnNo number : live_columns()) {
    const Column& column = columns[number];
    const ObjectAddress self = ObjectAddress::column(oid, number);
    depend_on_type(edges, self, column.type);
    depend_on_expression(edges, self, column.generated);
    for (const ColumnNo input : to_numbers(columns_used_by(column.generated))) {
      edges.push_back({self, ObjectAddress::column(oid, input)});
    }
    if (column.default_value == nullptr) continue;
    if (column.identity != Column::Identity::kNone) {
      depend_on_expression(edges, self, column.default_value, kRequired);
      continue;
    }
    edges.push_back({{oid, kDefault, number}, self, kAutomatic});
    depend_on_expression(edges, {oid, kDefault, number}, column.default_value);
  }
  for (const CheckConstraint& check : checks) {
    const ObjectAddress self{oid, kConstraint, check.oid};
    depend_on_columns(edges, self, oid, to_numbers(columns_used_by(check.condition)), kAutomatic);
    depend_on_expression(edges, self, check.condition);
  }
  for (const ForeignKey& key : foreign_keys) {
    const ObjectAddress self{oid, kConstraint, key.oid};
    depend_on_columns(edges, self, oid, key.columns, kAutomatic);
    depend_on_columns(edges, self, key.referenced_table, key.referenced_columns);
    edges.push_back({self, {key.referenced_index}});
  }
}

std::string TableEntry::describe_part(const ObjectAddress& part) const {
  if (part.part != ObjectAddress::Part::kConstraint) {
    const bool is_default = part.part == ObjectAddress::Part::kDefault;
    return fmt::format("{}column {} of", is_default ? "default value for " : "",
                       columns[part.member].name);
  }
  const auto check = std::ranges::find(checks, part.member, &CheckConstraint::oid);
  const auto key = std::ranges::find(foreign_keys, part.member, &ForeignKey::oid);
  return fmt::format("constraint {} on", check != checks.end() ? check->name : key->name);
}

void TableEntry::number_parts(FunctionRef<Oid()> allocate) {
  Relation::number_parts(allocate);
  if (tuning.toast_oid == kNoOid && !tuning.toast_options.empty()) tuning.toast_oid = allocate();
}

void TableEntry::remove_part(const ObjectAddress& part) {
  if (part.part == ObjectAddress::Part::kConstraint) {
    const auto is_it = [&](const auto& constraint) { return constraint.oid == part.member; };
    std::erase_if(checks, is_it);
    std::erase_if(foreign_keys, is_it);
    return;
  }
  Column& column = columns[part.member];
  if (part.part == ObjectAddress::Part::kDefault) {
    column.default_value = nullptr;
    return;
  }
  // A user's type may be dropped in its turn. Its values are stored as those of bytea are.
  const bool is_built_in = defining_object_of(column.type.type) == kNoOid;
  column = {.type = is_built_in ? without_domain(column.type) : ColumnType{bytea_type()},
            .is_dropped = true};
}

ViewEntry TableEntry::as_view() const {
  ViewEntry view;
  static_cast<Relation&>(view) = *this;
  view.kind = ObjectKind::kView;
  view.query = materialization.value().query;
  return view;
}

ViewPtr view_of(const ObjectPtr& object) {
  const TablePtr table = entry_cast<TableEntry>(object);
  if (table == nullptr || !table->materialization) return entry_cast<ViewEntry>(object);
  return std::make_shared<ViewEntry>(table->as_view());
}

void TableEntry::add_column(Column column, Value missing) {
  layout.columns.push_back({column.type.type->stored_form(), OwnedValue(missing)});
  columns.push_back(std::move(column));
}

}  // namespace sw
