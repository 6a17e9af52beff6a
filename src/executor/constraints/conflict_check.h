// Verifies that rows which met a rival under a deferrable unique or exclusion constraint have none
// now. Like a KeyCheck, it looks only at how the table stands, so it may run late, or twice.
#pragma once

#include "executor/constraints/key_link.h"

namespace sw {

class TableIndex;

struct ConflictCheck {
  // Throws 23505 or 23P01.
  void run(const ExecutionContext& context) const;

  Oid table = kNoOid;
  std::shared_ptr<Table> files;
  std::shared_ptr<const TableIndex> index;
  // Each is a packed TID.
  KeyList roots;
};

}  // namespace sw
