#include "catalog/entries/index_entry.h"

#include "base/sql_error.h"
#include "catalog/entries/fields.h"
#include "catalog/stored_expression.h"
#include "index/access_method.h"
#include "index/extension_classes.h"

namespace sw {

constinit const ObjectClass IndexEntry::kClass = class_for<IndexEntry>(
    {.kind = ObjectKind::kIndex, .noun = "index", .names = NameSpace::kRelations});

void list_fields(Fields& io, IndexColumn& column) {
  io(1, column.key.type);
  io(2, column.key.descending);
  io(3, column.key.nulls_first);
  io(4, column.operator_class);
  std::uint8_t encoding = kKeyEncodingVersion;
  io(5, encoding);
  if (encoding != kKeyEncodingVersion) throw unsupported(fmt::format("key encoding {}", encoding));
}

void list_fields(Fields& io, Exclusion& exclusion) {
  io(1, exclusion.operators);
  io(2, exclusion.conflict);
}

void list_fields(Fields& io, Deferral& deferral) {
  io.reference(1, deferral.constraint);
  io(2, deferral.is_initially_deferred);
}

void list_fields(Fields& io, IndexDefinition& index) {
  std::string method(io.is_reading() ? "" : index.method->traits().name);
  io(1, method);
  if (io.is_reading()) index.method = &stored_access_method(method);
  io(2, index.values);
  io(3, index.predicate);
  io(4, index.exclusion);
  io(12, index.deferral);
  IndexShape& shape = index.shape;
  io(5, shape.keys);
  io(6, shape.included);
  io(7, shape.unique);
  io(8, shape.nulls_not_distinct);
  io(9, shape.options.fillfactor);
  io(10, shape.options.deduplicate_items);
  io(11, shape.options.pages_per_range);
}

void IndexEntry::list_fields(Fields& io) {
  Relation::list_fields(io);
  io.reference(20, table);
  io(21, definition);
  io(22, constraint);
  io.own(23, constraint_oid);
  io(24, constraint_comment);
}

void IndexEntry::add_dependencies(Dependencies& edges) const {
  depend_on_columns(edges, {oid}, table, to_numbers(columns_used_by(definition)),
                    Dependency::Kind::kAutomatic);
  for (std::size_t i = 0; i < definition.values.size(); ++i) {
    // A column's type is its table's business.
    if (!table_column(i)) depend_on_expression(edges, {oid}, definition.values[i]);
  }
  depend_on_expression(edges, {oid}, definition.predicate);
  for (const IndexColumn& key : definition.shape.keys) {
    const ExtensionClass* used = extension_class_of(definition.method->traits().name, key);
    // The column of an extension's type depends on it already, and takes the index along.
    if (used != nullptr && extension_of(key.key.type->oid()) != used->extension) {
      edges.push_back({{oid}, {used->extension->id}});
    }
  }
}

std::optional<ColumnNo> IndexEntry::table_column(std::size_t position) const {
  const auto* column = definition.values[position]->as<ColumnNode>();
  if (column == nullptr) return std::nullopt;
  return static_cast<ColumnNo>(column->id);
}

const AccessMethod& stored_access_method(std::string_view name) {
  if (const AccessMethod* method = find_access_method(name)) return *method;
  throw corrupted(fmt::format("the catalog names unknown access method \"{}\"", name));
}

}  // namespace sw
