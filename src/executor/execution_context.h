#pragma once

#include "expr/compiled_expr.h"
#include "txn/snapshot.h"

namespace sw {

class CatalogSession;
class DeferredChecks;
class FrameStack;
class TempSpace;

// What a running statement needs from its session. It is copied, but all that it refers to (the
// parameters' values too) must outlive whoever is given it. The transaction, the settings and the
// interrupt are reached through the snapshot.
struct ExecutionContext {
  const Snapshot& snapshot;
  CatalogSession& catalog;
  const TempSpace& temp_space;
  // The parameters and the session's services. The executor supplies the arena and subqueries.
  EvalContext eval;
  // Where deferred constraints wait for the commit. If null, they are checked at once.
  DeferredChecks* deferred_checks = nullptr;
  // Triggers need it.
  FrameStack* frames = nullptr;
};

}  // namespace sw
