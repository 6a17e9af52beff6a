// Verifies that some keys leave no child without a parent.
//
// A check looks only at how the tables stand, so it may run late, or twice. It is safe against
// concurrent changes because whoever adds a child locks the parent's key, and whoever removes a
// parent has therefore waited for them, and then looks for children in the latest snapshot.
#pragma once

#include "executor/constraints/key_link.h"

namespace sw {

struct KeyCheck {
  enum class Cause : std::uint8_t {
    kChildAdded,
    kParentRemoved,
    // RESTRICT: another parent with the same key is no excuse, and the check is never deferred.
    kParentRestricted,
  };

  // Throws 23503.
  void run(const ExecutionContext& context) const;

  KeyLinkPtr link;
  Cause cause = Cause::kChildAdded;
  KeyList keys;
};

// 23503, for a child row that its foreign key does not allow.
SqlError orphan_error(const KeyLink& link, const ExecutionContext& context);

}  // namespace sw
