#include "catalog/entries/relation.h"

#include "catalog/entries/fields.h"
#include "catalog/entries/virtual_table_entry.h"

namespace sw {

constinit const ObjectClass VirtualTableEntry::kClass = class_for<VirtualTableEntry>({
    .kind = ObjectKind::kVirtualTable,
    .noun = "table",
    .names = NameSpace::kRelations,
    .privileges = kTablePrivileges,
    .granted_as = ObjectKind::kTable,
});

void list_fields(Fields& io, Column& column) {
  io(1, column.name);
  io(2, column.type);
  io(3, column.not_null);
  io(4, column.is_dropped);
  io(5, column.default_value);
  io(6, column.generated);
  io(7, column.identity);
  io(8, column.statistics_target);
  io(9, column.comment);
  io(10, column.collation);
  io.own(11, column.default_oid);
  io(15, column.storage);
  io(16, column.compression);
  io(17, column.options);
}

void Relation::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(10, columns);
  io(11, lifespan);
  io(12, with_options);
  io.own(13, row_type);
  io.own(14, row_array_type);
}

void Relation::number_parts(FunctionRef<Oid()> allocate) {
  for (Column& column : columns) {
    if (column.default_value == nullptr && column.generated == nullptr) {
      column.default_oid = kNoOid;
    } else if (column.default_oid == kNoOid) {
      column.default_oid = allocate();
    }
  }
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

}  // namespace sw
