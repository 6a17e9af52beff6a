#include "catalog/entries/extended_statistics_entry.h"

#include "catalog/entries/fields.h"
#include "catalog/stored_expression.h"

namespace sw {

constinit const ObjectClass ExtendedStatisticsEntry::kClass = class_for<ExtendedStatisticsEntry>({
    .kind = ObjectKind::kExtendedStatistics,
    .noun = "statistics object",
    .names = NameSpace::kExtendedStatistics,
});

void ExtendedStatisticsEntry::list_fields(Fields& io) {
  CatalogObject::list_fields(io);
  io.reference(20, table);
  io(21, columns);
  io(22, expressions);
  io(23, kinds);
  io(24, target);
}

void ExtendedStatisticsEntry::add_dependencies(Dependencies& edges) const {
  ColumnSet used;
  for (const ColumnNo column : columns) used.set(column);
  for (const ExprPtr& expression : expressions) {
    used |= columns_used_by(expression);
    depend_on_expression(edges, {oid}, expression);
  }
  depend_on_columns(edges, {oid}, table, to_numbers(used), Dependency::Kind::kAutomatic);
}

}  // namespace sw
