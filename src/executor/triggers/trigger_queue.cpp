#include "executor/triggers/trigger_queue.h"

#include <algorithm>

#include "catalog/catalog_session.h"
#include "executor/deferred_checks.h"
#include "executor/triggers/deferred_triggers.h"

namespace sw {
namespace {

bool is_enabled_for(const TriggerEntry& trigger, ReplicationRole role) {
  using enum TriggerEntry::Firing;
  return trigger.firing == kAlways ||
         trigger.firing == (role == ReplicationRole::kReplica ? kReplica : kOrigin);
}

bool fires_after(const TriggerEntry& trigger) { return trigger.timing == TriggerTiming::kAfter; }

}  // namespace

TriggeredWrite::TriggeredWrite(TriggerSetPtr set, std::uint32_t number, TriggerEventStore& events,
                               const ExecutionContext& context)
    : set_(std::move(set)), number_(number), events_(events), context_(context) {
  for (const CompiledTrigger& trigger : set_->triggers) {
    invokers_.emplace_back(trigger.entry, set_->relation, set_->operation, context);
  }
  if (!set_->keeps_old && !set_->keeps_new) return;
  old_rows_.emplace(*set_->relation, context);
  new_rows_.emplace(*set_->relation, context);
  for (TriggerInvoker& invoker : invokers_) invoker.offer_transition_tables(*old_rows_, *new_rows_);
}

bool TriggeredWrite::applies(const CompiledTrigger& trigger, Row old_row, Row new_row,
                             const ColumnSet& named) {
  const TriggerEntry& entry = *trigger.entry;
  if (!is_enabled_for(entry, context_.catalog.settings().session_replication_role)) return false;
  if (set_->operation == TriggerOperation::kUpdate && !entry.columns.empty() &&
      std::ranges::none_of(entry.columns, [&](ColumnNo column) { return named[column]; })) {
    return false;
  }
  if (!trigger.condition) return true;

  const std::size_t width = set_->relation->columns.size();
  both_rows_.resize(2 * width);
  std::ranges::copy(old_row, both_rows_.data());
  std::ranges::copy(new_row, both_rows_.data() + width);
  arena_.reset();
  EvalContext eval = context_.eval;
  eval.arena = &arena_;
  return trigger.condition->evaluate(both_rows_, eval).is_true();
}

void TriggeredWrite::before_statement(const ColumnSet& named) {
  named_ |= named;
  if (std::exchange(has_begun_, true)) return;
  for (std::size_t i = 0; i < invokers_.size(); ++i) {
    const CompiledTrigger& trigger = set_->triggers[i];
    if (trigger.entry->is_for_each_row || fires_after(*trigger.entry)) continue;
    if (applies(trigger, {}, {}, named)) invokers_[i].invoke({}, {}, {}, arena_);
  }
}

void TriggeredWrite::after_statement() {
  last_part_end_ = events_.size();
  for (std::uint32_t i = 0; i < invokers_.size(); ++i) {
    const CompiledTrigger& trigger = set_->triggers[i];
    if (trigger.entry->is_for_each_row || !fires_after(*trigger.entry)) continue;
    if (applies(trigger, {}, {}, named_)) events_.add({number_, i});
  }
}

bool TriggeredWrite::before_row(Row old_row, std::span<Value> new_row, const ColumnSet& named,
                                Arena& arena) {
  const std::vector<Column>& columns = set_->relation->columns;
  for (std::size_t i = 0; i < invokers_.size(); ++i) {
    const CompiledTrigger& trigger = set_->triggers[i];
    if (!trigger.entry->is_for_each_row || fires_after(*trigger.entry)) continue;
    if (!applies(trigger, old_row, new_row, named)) continue;
    returned_.assign(columns.size(), Value());
    if (!invokers_[i].invoke(old_row, new_row, returned_, arena)) return false;
    for (std::size_t column = 0; column < new_row.size(); ++column) {
      const bool is_settable = !columns[column].is_dropped && columns[column].generated == nullptr;
      if (is_settable) new_row[column] = returned_[column];
    }
  }
  return true;
}

void TriggeredWrite::after_row(Row old_row, Row new_row, const ColumnSet& named) {
  if (set_->keeps_old) old_rows_->add(old_row);
  if (set_->keeps_new) new_rows_->add(new_row);
  if (!set_->has_after_row) return;
  for (std::uint32_t i = 0; i < invokers_.size(); ++i) {
    const CompiledTrigger& trigger = set_->triggers[i];
    if (!trigger.entry->is_for_each_row || !fires_after(*trigger.entry)) continue;
    if (applies(trigger, old_row, new_row, named)) events_.add({number_, i, old_row, new_row});
  }
}

void TriggeredWrite::fire(const TriggerEvent& event, std::size_t position) {
  TriggerInvoker& invoker = invokers_[event.trigger];
  const TriggerEntry& trigger = invoker.trigger();
  if (!trigger.is_for_each_row && position < last_part_end_) return;
  arena_.reset();
  returned_.resize(trigger.is_for_each_row ? set_->relation->columns.size() : 0);
  invoker.invoke(event.old_row, event.new_row, returned_, arena_);
}

void TriggeredWrite::end_statement() {
  if (!std::exchange(has_begun_, false)) return;
  named_.reset();
  arena_.reset();
  if (!old_rows_) return;
  old_rows_->clear();
  new_rows_->clear();
}

TriggerQueue::TriggerQueue(const ExecutionContext& context)
    : context_(context),
      events_(context.temp_space,
              static_cast<std::size_t>(context.catalog.settings().work_mem_bytes)) {}

TriggeredWrite& TriggerQueue::write_for(const TriggerSetPtr& set) {
  for (const std::unique_ptr<TriggeredWrite>& write : writes_) {
    if (write->set().is_same_as(*set)) return *write;
  }
  const auto number = static_cast<std::uint32_t>(writes_.size());
  return *writes_.emplace_back(std::make_unique<TriggeredWrite>(set, number, events_, context_));
}

void TriggerQueue::fire() {
  DeferredChecks* const checks = context_.deferred_checks;
  TriggerEventStore::Reader reader;
  std::optional<DeferredTriggers::Batch> deferred;
  for (std::size_t position = 0; position < events_.size(); ++position) {
    const TriggerEvent event = reader.at(events_, position);
    TriggeredWrite& write = *writes_[event.write];
    const TriggerEntry& trigger = write.invokers_[event.trigger].trigger();
    if (checks != nullptr && checks->defers(trigger)) {
      if (!deferred) deferred.emplace(checks->triggers(context_));
      deferred->add(trigger, write.set().operation, event.old_row, event.new_row);
    } else {
      write.fire(event, position);
    }
  }
  events_.clear();
  for (const std::unique_ptr<TriggeredWrite>& write : writes_) write->end_statement();
}

}  // namespace sw
