// CASCADE, SET NULL and SET DEFAULT: changes the children of parents that were deleted or rekeyed.
#pragma once

#include "executor/constraints/key_link.h"

namespace sw {

class ForeignKeyQueue;

struct KeyAction {
  // What the changed children's own foreign keys call for is added to `queue`.
  void run(const ExecutionContext& context, ForeignKeyQueue& queue) const;

  KeyLinkPtr link;
  bool is_update = false;
  // The old key and, for an update, then the new one.
  KeyList keys;
};

}  // namespace sw
