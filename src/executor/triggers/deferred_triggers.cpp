#include "executor/triggers/deferred_triggers.h"

#include <algorithm>
#include <map>

#include "catalog/catalog_session.h"
#include "executor/triggers/trigger_invoker.h"
#include "txn/transaction.h"

namespace sw {

DeferredTriggers::DeferredTriggers(const ExecutionContext& context)
    : txn_(context.snapshot.transaction()),
      events_(context.temp_space,
              static_cast<std::size_t>(context.catalog.settings().work_mem_bytes)) {}

void DeferredTriggers::prepare_undo() {
  txn_.on_rollback([this, count = events_.size(), earlier = backlogs_] {
    events_.truncate(count);
    backlogs_ = earlier;
  });
}

void DeferredTriggers::Batch::add(const TriggerEntry& trigger, TriggerOperation operation,
                                  Row old_row, Row new_row) {
  std::vector<Backlog>& backlogs = triggers_.backlogs_;
  auto backlog = std::ranges::find(backlogs, trigger.oid, &Backlog::trigger);
  if (backlog == backlogs.end()) backlog = backlogs.insert(backlog, {trigger.oid, trigger.parent});
  const std::size_t position = triggers_.events_.size();
  triggers_.events_.add({static_cast<std::uint32_t>(operation),
                         static_cast<std::uint32_t>(backlog - backlogs.begin()), old_row, new_row});
  if (backlog->is_empty()) backlog->first = position;
  backlog->end = position + 1;
}

bool DeferredTriggers::has_waiting() const {
  return !std::ranges::all_of(backlogs_, &Backlog::is_empty);
}

bool DeferredTriggers::has_waiting_on(Oid table) const {
  return std::ranges::any_of(backlogs_, [&](const Backlog& backlog) {
    return backlog.table == table && !backlog.is_empty();
  });
}

void DeferredTriggers::fire(FunctionRef<bool(const TriggerEntry&)> is_due,
                            const ExecutionContext& context) {
  if (!has_waiting()) return;
  prepare_undo();
  while (fire_round(is_due, context)) {
  }
}

// A trigger's function may add events, and fire some by SET CONSTRAINTS. So no reference to a
// backlog is kept across a call.
bool DeferredTriggers::fire_round(FunctionRef<bool(const TriggerEntry&)> is_due,
                                  const ExecutionContext& context) {
  const CatalogSnapshotPtr catalog = context.catalog.latest();
  const std::size_t end = events_.size();
  std::size_t first = end;
  std::vector<TriggerPtr> due(backlogs_.size());
  for (std::size_t i = 0; i < due.size(); ++i) {
    Backlog& backlog = backlogs_[i];
    const TriggerPtr trigger = catalog->find<TriggerEntry>(backlog.trigger);
    // A trigger that is dropped takes its events with it.
    if (trigger == nullptr) backlog.first = backlog.end;
    if (backlog.is_empty() || !is_due(*trigger)) continue;
    due[i] = trigger;
    first = std::min(first, backlog.first);
  }

  std::map<std::pair<std::uint32_t, TriggerOperation>, TriggerInvoker> invokers;
  TriggerEventStore::Reader reader;
  std::vector<Value> returned;
  Arena arena;
  for (std::size_t position = first; position < end; ++position, arena.reset()) {
    const TriggerEvent event = reader.at(events_, position);
    const TriggerPtr& trigger = due[event.trigger];
    if (trigger == nullptr || position < backlogs_[event.trigger].first) continue;
    backlogs_[event.trigger].first = position + 1;

    const std::pair key(event.trigger, static_cast<TriggerOperation>(event.write));
    if (!invokers.contains(key)) {
      invokers.try_emplace(key, trigger, catalog->find<Relation>(trigger->parent), key.second,
                           context);
    }
    returned.resize(std::max(event.old_row.size(), event.new_row.size()));
    invokers.at(key).invoke(event.old_row, event.new_row, returned, arena);
  }
  return first < end;
}

}  // namespace sw
