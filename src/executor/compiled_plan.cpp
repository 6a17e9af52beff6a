#include "executor/compiled_plan.h"

#include <algorithm>

#include "executor/runtime/compiler.h"
#include "table/table_index.h"
#include "txn/transaction.h"

namespace sw {

CompiledPlan::CompiledPlan(std::shared_ptr<const Plan> plan)
    : plan_(std::move(plan)), program_(Compiler::compile(*plan_)) {}

CompiledPlan::~CompiledPlan() = default;

bool CompiledPlan::is_usable_by(const Snapshot& snapshot, const FormatSettings& settings,
                                Row parameters, SessionFacts* session) const {
  const auto is_readable = [&](const TableIndex* index) { return index->is_readable_by(snapshot); };
  KnownValues known(parameters, snapshot.transaction(), settings, session);
  return std::ranges::all_of(program_->indexes, is_readable) && plan_->suits(known);
}

bool CompiledPlan::may_be_cached() const { return plan_->may_be_cached; }

}  // namespace sw
