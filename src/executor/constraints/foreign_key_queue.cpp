#include "executor/constraints/foreign_key_queue.h"

namespace sw {

void ForeignKeyQueue::note_change(const TableEntry&, Row, Row) {
  throw unsupported("changing a table that is part of a foreign key");
}

}  // namespace sw
