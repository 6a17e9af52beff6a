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

  std::function<void(CatalogSession&, RowConsumer)> scan;
  // Whether PostgreSQL has it as a view, rather than as a table.
  bool is_view = false;
};

using VirtualTablePtr = std::shared_ptr<const VirtualTableEntry>;

}  // namespace sw
