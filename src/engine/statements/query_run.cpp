#include "engine/statements/query_run.h"

#include "base/injection.h"
#include "base/scope_exit.h"
#include "engine/session_state.h"

namespace sw {

QueryRun::QueryRun(SessionState& session, ReusableQuery& query, Row parameters)
    : is_repeated_(query.last_run_ != nullptr) {
  check_may_run(session, query);
  injection_point("session.before_snapshot");
  if (is_repeated_ && !query.last_run_->is_in_use) {
    query.last_run_->snapshot.take();
    query.last_run_->is_in_use = true;
  } else {
    query.last_run_ = std::make_shared<RunParts>(session.txn);
  }
  parts_ = query.last_run_;

  ScopeExit on_failure([this] {
    parts_->execution.reset();
    end();
  });
  const RecordedPlanPtr& plan = query.plan_for(session, parts_->snapshot, parameters);
  if (parts_->execution && parts_->plan == plan) {
    parts_->execution->reopen(parameters);
  } else {
    parts_->execution.reset();
    parts_->plan = plan;
    parts_->execution.emplace(parts_->plan->compiled,
                              make_execution_context(session, parts_->snapshot, parameters));
  }
  on_failure.dismiss();
}

void QueryRun::end() noexcept {
  // Most statements that have run only once never will again.
  if (!parts_->execution || !is_repeated_ || !parts_->execution->park()) {
    parts_->execution.reset();
    parts_->plan.reset();
  }
  parts_->snapshot.release();
  parts_->is_in_use = false;
}

std::string run_query(SessionState& session, ReusableQuery& query, Row parameters, RowSink& sink) {
  QueryRun run(session, query, parameters);
  run.execution().run(sink);
  return query.tag(run.execution().row_count());
}

}  // namespace sw
