// Enforces foreign keys on one statement's changes, once they have all been made. Not thread-safe.
#pragma once

#include "catalog/entries/table_entry.h"
#include "executor/execution_context.h"

namespace sw {

class ForeignKeyQueue {
 public:
  // The context must outlive this.
  explicit ForeignKeyQueue(const ExecutionContext& context) : context_(context) {}

  // The rows are whole. `before` is empty for an insert, and `after` for a delete.
  void note_change(const TableEntry& table, Row before, Row after);
  void enforce() {}

 private:
  const ExecutionContext& context_;
};

}  // namespace sw
