#include "executor/triggers/trigger_invoker.h"

#include <fmt/core.h>

#include "base/check.h"
#include "base/stack_depth.h"
#include "catalog/catalog_session.h"
#include "executor/statement_frame.h"

namespace sw {

TriggerInvoker::TriggerInvoker(TriggerPtr trigger, RelationPtr relation, TriggerOperation operation,
                               const ExecutionContext& context)
    : trigger_(std::move(trigger)),
      context_(context),
      call_{.trigger = trigger_->oid,
            .name = trigger_->name,
            .timing = trigger_->timing,
            .operation = operation,
            .is_for_each_row = trigger_->is_for_each_row,
            .arguments = trigger_->arguments,
            .relation = std::move(relation)} {
  SW_CHECK(context.frames != nullptr);
}

void TriggerInvoker::offer_transition_tables(const TransitionTable& old_rows,
                                             const TransitionTable& new_rows) {
  if (!trigger_->old_table.empty()) call_.old_table = {trigger_->old_table, &old_rows};
  if (!trigger_->new_table.empty()) call_.new_table = {trigger_->new_table, &new_rows};
}

bool TriggerInvoker::invoke(Row old_row, Row new_row, std::span<Value> returned, Arena& arena) {
  check_stack_depth();
  context_.eval.check_interrupt();
  if (function_call_ == nullptr) {
    const Function* function = context_.catalog.find_routine(trigger_->function);
    if (function == nullptr) {
      throw SqlError(
          SqlState::kUndefinedFunction,
          fmt::format("the function of trigger \"{}\" no longer exists", trigger_->name));
    }
    function_call_ = make_call(*function, {});
  }

  call_.old_row = old_row;
  call_.new_row = new_row;
  call_.returned = returned;
  EvalContext eval = context_.eval;
  eval.arena = &arena;
  eval.trigger = &call_;
  const FrameStack::RunningTrigger running(*context_.frames, trigger_->parent);
  return !function_of(*function_call_)->scalar({{}, *function_call_, eval}).is_null();
}

}  // namespace sw
