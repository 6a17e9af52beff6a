// Chooses how to run a bound statement. Stateless.
#pragma once

#include <memory>

#include "planner/planner_settings.h"
#include "types/value.h"

namespace sw {

struct BoundStatement;
class CatalogSnapshot;
struct Plan;
class SessionFacts;
class Snapshot;

// The plan uses only indexes that `snapshot` can read. It is correct for any parameter values, and
// tuned for `parameters`, which may be empty, and for now() and its kin if there is a `session`. It
// depends on the enable_* settings, so a cache must tell their combinations apart.
std::shared_ptr<const Plan> plan_statement(std::shared_ptr<const BoundStatement> statement,
                                           const CatalogSnapshot& catalog,
                                           const PlannerSettings& settings,
                                           const Snapshot& snapshot, Row parameters,
                                           SessionFacts* session = nullptr);

}  // namespace sw
