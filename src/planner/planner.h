// Chooses how to run a bound statement. Stateless.
#pragma once

#include <memory>

#include "base/settings.h"

namespace sw {

struct BoundStatement;
struct Plan;
class Snapshot;

// The plan is valid for any parameter values, and uses only indexes that `snapshot` can read.
// It depends on the enable_* settings, so a cache must tell their combinations apart.
std::shared_ptr<const Plan> plan_statement(std::shared_ptr<const BoundStatement> statement,
                                           const Settings& settings, const Snapshot& snapshot);

}  // namespace sw
