// The built-in functions that concern triggers.
#include <algorithm>

#include "catalog/trigger_call.h"
#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

constexpr SqlState kTriggerProtocolViolated = sql_state("39P01");

Value trigger_depth(const Call& call) {
  const std::size_t depth = SessionServices::session_of(call).runner.frames().trigger_depth();
  return Value::from_int(static_cast<std::int64_t>(depth));
}

Value suppress_redundant_updates(const Call& call) {
  const auto require = [](bool holds, std::string_view how) {
    if (holds) return;
    throw SqlError(kTriggerProtocolViolated,
                   fmt::format("suppress_redundant_updates_trigger: must be called {}", how));
  };
  const TriggerCall* trigger = call.context.trigger;
  require(trigger != nullptr, "as trigger");
  require(trigger->operation == TriggerCall::Operation::kUpdate, "on update");
  require(trigger->timing == TriggerCall::Timing::kBefore, "before update");
  require(trigger->is_for_each_row, "for each row");

  if (std::ranges::equal(trigger->old_row, trigger->new_row, &Value::is_identical_to)) return {};
  std::ranges::copy(trigger->new_row, trigger->returned.begin());
  return Value::from_bool(true);
}

}  // namespace

void register_trigger_functions(FunctionRegistry& registry) {
  registry.add("pg_trigger_depth() -> int4", trigger_depth).stable();
  registry.add("suppress_redundant_updates_trigger() -> trigger", suppress_redundant_updates)
      .make_volatile();
}

}  // namespace sw
