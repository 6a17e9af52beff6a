// What CREATE STATISTICS defines. It is kept to be shown and dumped: ANALYZE gathers nothing for
// it.
#pragma once

#include "catalog/entries/catalog_object.h"
#include "expr/expr.h"

namespace sw {

struct ExtendedStatisticsEntry : EntryOf<ObjectKind::kExtendedStatistics> {
  struct Kind {
    std::string_view name;
    // As in pg_statistic_ext.stxkind.
    char letter;
  };
  static constexpr Kind kKinds[] = {{"ndistinct", 'd'}, {"dependencies", 'f'}, {"mcv", 'm'}};

  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;

  Oid table = kNoOid;
  // Ascending.
  std::vector<ColumnNo> columns;
  // Over the table's column numbers.
  std::vector<ExprPtr> expressions;
  // Letters, in the order of kKinds. Empty for statistics on one expression.
  std::string kinds;
  // Negative for the default.
  std::int32_t target = -1;
};

using ExtendedStatisticsPtr = std::shared_ptr<const ExtendedStatisticsEntry>;

}  // namespace sw
