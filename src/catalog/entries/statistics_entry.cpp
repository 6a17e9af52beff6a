#include "catalog/entries/statistics_entry.h"

#include "catalog/entries/fields.h"

namespace sw {

constinit const ObjectClass StatisticsEntry::kClass = class_for<StatisticsEntry>(
    {.kind = ObjectKind::kStatistics, .noun = "statistics", .names = NameSpace::kStatistics});

void list_fields(Fields& io, ColumnStatistics::CommonValue& common) {
  io(1, common.value);
  io(2, common.fraction);
}

void list_fields(Fields& io, ColumnStatistics& column) {
  io(1, column.null_fraction);
  io(2, column.average_bytes);
  io(3, column.distinct);
  io(4, column.common_values);
  io(5, column.histogram);
  io(6, column.correlation);
}

void StatisticsEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io(20, row_count);
  io(21, page_count);
  io(22, columns);
}

void StatisticsEntry::add_dependencies(Dependencies& edges) const {
  edges.push_back({{oid}, {parent}, Dependency::Kind::kAutomatic});
}

}  // namespace sw
