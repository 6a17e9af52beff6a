// The WHEN condition of a trigger.
#pragma once

#include "binder/binder.h"

namespace sw {

// A boolean over the ids of TriggerColumn. It may read both OLD and NEW.
ExprPtr bind_trigger_condition(const ast::Expr& condition,
                               const std::shared_ptr<const Relation>& relation,
                               const BindContext& context);

}  // namespace sw
