#include "catalog/entries/view_entry.h"

#include "catalog/entries/fields.h"
#include "catalog/stored_expression.h"

namespace sw {

constinit const ObjectClass ViewEntry::kClass = class_for<ViewEntry>({
    .kind = ObjectKind::kView,
    .noun = "view",
    .names = NameSpace::kRelations,
    .privileges = kTablePrivileges,
    .granted_as = ObjectKind::kTable,
});

void list_fields(Fields& io, ViewRange& range) {
  io(1, range.name);
  io.reference(2, range.relation);
  io(3, range.has_alias);
  io(4, range.columns);
  io(5, range.lists_columns);
  io(6, range.is_read_whole);
  io(7, range.used_columns);
}

void list_fields(Fields& io, ViewField& field) {
  io(1, field.name);
  io.reference(2, field.relation);
  io(3, field.column);
}

void list_fields(Fields& io, ViewWriting::Output& output) {
  io(1, output.origin);
  io(2, output.column);
}

void list_fields(Fields& io, ViewWriting& writing) {
  io(1, writing.obstacle);
  io.reference(2, writing.source);
  io(3, writing.outputs);
}

void list_fields(Fields& io, ViewQuery& query) {
  io(15, query.writing);
  io(1, query.outline);
  io(2, query.ranges);
  io(3, query.constants);
  io(4, query.types);
  io(5, query.fields);
  io.reference(6, query.keys);
  io.reference(7, query.routines);
}

void list_fields(Fields& io, FormerViewText::Name& name) {
  io(1, name.schema);
  io(2, name.name);
  io.reference(3, name.object);
  io(4, name.columns);
  io(5, name.used_columns);
}

void list_fields(Fields& io, FormerViewText& former) {
  io(1, former.text);
  io(2, former.relations);
  io(3, former.types);
}

void ViewEntry::list_fields(Fields& io) {
  Relation::list_fields(io);
  io(20, query);
  io(21, former);
  io(30, check_option);
  io(22, is_security_barrier);
  io(23, is_security_invoker);
}

void depend_on_query(Dependencies& edges, ObjectAddress dependent, const ViewQuery& query) {
  for (const ViewRange& range : query.ranges) {
    if (range.relation != kNoOid)
      depend_on_columns(edges, dependent, range.relation, range.used_columns);
  }
  for (const ExprPtr& constant : query.constants) depend_on_expression(edges, dependent, constant);
  for (const ColumnType type : query.types) depend_on_type(edges, dependent, type);
  for (const ViewField& field : query.fields) {
    if (field.relation != kNoOid)
      depend_on_columns(edges, dependent, field.relation, {field.column});
  }
  for (const Oid key : query.keys) edges.push_back({dependent, {key}});
  for (const Oid routine : query.routines) depend_on_routine(edges, dependent, routine);
}

std::string ViewEntry::describe_part(const ObjectAddress& part) const {
  return "default value for column " + columns[part.member].name + " of";
}

void ViewEntry::remove_part(const ObjectAddress& part) {
  columns[part.member].default_value = nullptr;
}

// A view cannot lose a column, so the whole of it depends on everything in its query.
void ViewEntry::add_dependencies(Dependencies& edges) const {
  const ObjectAddress self{oid};
  for (const Column& column : columns) depend_on_type(edges, self, column.type);
  for (const ColumnNo number : live_columns()) {
    if (columns[number].default_value == nullptr) continue;
    const ObjectAddress part{oid, ObjectAddress::Part::kDefault, number};
    edges.push_back({part, ObjectAddress::column(oid, number), Dependency::Kind::kAutomatic});
    depend_on_expression(edges, part, columns[number].default_value);
  }
  depend_on_query(edges, self, query);
  if (!former) return;
  for (const FormerViewText::Name& name : former->relations) {
    depend_on_columns(edges, self, name.object, name.used_columns);
  }
  for (const FormerViewText::Name& name : former->types) edges.push_back({self, {name.object}});
}

}  // namespace sw
