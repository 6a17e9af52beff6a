// What ANALYZE learned from a sample of a table. Its parent is that table, and it has no name.
#pragma once

#include <optional>

#include "catalog/entries/catalog_object.h"
#include "types/type.h"

namespace sw {

struct ColumnStatistics {
  struct CommonValue {
    OwnedValue value;
    // Of all rows, NULLs included.
    double fraction = 0;
  };

  double null_fraction = 0;
  double average_bytes = 0;
  // Non-null values. If negative, the negated fraction of the rows; zero if unknown.
  double distinct = 0;
  // The most common first.
  std::vector<CommonValue> common_values;
  // Ascending bounds of equally full buckets of the other values. Empty, or at least two.
  std::vector<OwnedValue> histogram;
  // Between the order of the values and the order of the rows, from -1 to 1.
  double correlation = 0;
};

struct StatisticsEntry : EntryOf<ObjectKind::kStatistics> {
  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;

  // Null if the column was not analyzed.
  const ColumnStatistics* column(ColumnNo number) const {
    if (number >= columns.size() || !columns[number]) return nullptr;
    return &*columns[number];
  }

  // When it was analyzed. To estimate the present, scale the rows by Table::page_count().
  double row_count = 0;
  PageNo page_count = 0;
  std::vector<std::optional<ColumnStatistics>> columns;
};

using StatisticsPtr = std::shared_ptr<const StatisticsEntry>;

}  // namespace sw
