// CASCADE, SET NULL and SET DEFAULT: changes the children of parents that were deleted or rekeyed.
#pragma once

#include "executor/constraints/key_link.h"

namespace sw {

class PendingWork;

struct KeyAction {
  // What the changed children's own constraints and triggers call for is added to `pending`.
  void run(const ExecutionContext& context, PendingWork& pending) const;

  KeyLinkPtr link;
  bool is_update = false;
  // The old key and, for an update, then the new one.
  KeyList keys;
};

}  // namespace sw
