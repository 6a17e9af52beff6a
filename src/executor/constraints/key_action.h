// CASCADE, SET NULL and SET DEFAULT: changes the children of parents that were deleted or rekeyed.
#pragma once

#include "executor/constraints/key_link.h"

namespace sw {

struct KeyAction {
  // Is told of each child that was changed, with whole rows. `after` is empty for a delete.
  using ChangeObserver = FunctionRef<void(const TableEntry& table, Row before, Row after)>;

  void run(const ExecutionContext& context, ChangeObserver observe) const;

  KeyLinkPtr link;
  bool is_update = false;
  // The old key and, for an update, then the new one.
  KeyList keys;
};

}  // namespace sw
