// A read-only relation whose rows are computed when it is scanned, such as pg_class. Never stored.
#pragma once

#include <functional>

#include "catalog/entries/relation.h"

namespace sw {

class CatalogSession;

struct VirtualTableEntry : EntryOf<ObjectKind::kVirtualTable, Relation> {
  static const ObjectClass kClass;

  // Is given each row, with a value for every column, valid during the call only.
  using RowConsumer = FunctionRef<void(Row)>;

  // Asks for just the rows whose `column` holds `value`, which is not NULL.
  struct Lookup {
    ColumnNo column = 0;
    Value value;
  };

  std::function<void(CatalogSession&, const std::optional<Lookup>&, RowConsumer)> scan;
  // The columns that a lookup may name, the most selective first. Each is an oid or a name.
  std::vector<ColumnNo> keys;
  // Whether PostgreSQL has it as a view, rather than as a table.
  bool is_view = false;
};

using VirtualTablePtr = std::shared_ptr<const VirtualTableEntry>;

}  // namespace sw
