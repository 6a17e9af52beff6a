#include "engine/statements/statement_runner.h"

#include <utility>

#include "base/injection.h"
#include "base/scope_exit.h"
#include "base/stack_depth.h"
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "parser/ast/statement.h"
#include "storage/storage.h"

namespace sw {

// Counts a statement for as long as it runs.
class StatementRunner::Nesting {
 public:
  explicit Nesting(StatementRunner& runner) : depth_(runner.depth_) {
    if (depth_ > 0) check_stack_depth();
    ++depth_;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  int& depth_;
};

StatementRunner::StatementRunner(SessionState& session)
    : session_(session),
      frames_(session.catalog, session.database.storage().temp_space(), session.eval_context(),
              session.deferred_checks) {}

std::string StatementRunner::run(const SharedStatement& statement, Row arguments, RowSink& sink) {
  if (statement->syntax() == nullptr) return "";
  if (statement->is_query()) {
    const std::uint64_t row_count = run_query(statement->query(), arguments, sink);
    return statement->query()->tag(row_count);
  }
  if (depth_ > 0) {
    // The outer statement would lose its locks and its snapshot.
    if (statement->syntax()->as<ast::TransactionControl>() != nullptr) {
      throw unsupported("transaction control within another statement");
    }
    session_.block.share();
  }
  const Nesting nesting(*this);
  return run_utility({session_, statement, arguments, sink});
}

std::uint64_t StatementRunner::run_query(SharedQuery query, Row arguments, RowSink& sink,
                                         Snapshot::Age age) {
  QueryRun whole(session_, std::move(query), arguments, age);
  whole.run(sink);
  return whole.row_count();
}

QueryRun::QueryRun(SessionState& session, SharedQuery query, Row parameters, Snapshot::Age age,
                   const Snapshot* model)
    : runner_(session.runner),
      query_(std::move(query)),
      is_repeated_(query_->last_run_ != nullptr) {
  // Planning may call functions.
  const StatementRunner::Nesting nesting(runner_);
  check_may_run(session, *query_);
  injection_point("session.before_snapshot");
  const FrameOptions options{query_->bound().locks, parameters, age, model};
  // It is still open if two portals run one query, or the query runs inside itself.
  if (is_repeated_ && !query_->last_run_->frame.is_open()) {
    query_->last_run_->frame.begin(options);
  } else {
    query_->last_run_ = std::make_shared<RunParts>(runner_.frames_, options);
  }
  parts_ = query_->last_run_;

  ScopeExit on_failure([this] {
    parts_->execution.reset();
    end();
  });
  const RecordedPlanPtr& plan = query_->plan_for(session, parts_->frame.snapshot(), parameters);
  const std::uint64_t catalog_version = session.catalog.snapshot()->version();
  if (parts_->execution && parts_->plan == plan && parts_->catalog_version == catalog_version) {
    parts_->execution->reopen(parameters);
  } else {
    parts_->execution.reset();
    parts_->plan = plan;
    parts_->catalog_version = catalog_version;
    parts_->execution.emplace(plan->compiled, parts_->frame.context());
  }
  on_failure.dismiss();
}

std::uint64_t QueryRun::run(RowSink& sink, std::uint64_t max_rows) {
  const StatementRunner::Nesting nesting(runner_);
  return parts_->execution->run(sink, max_rows);
}

void QueryRun::end() noexcept {
  // Most statements that have run only once never will again.
  if (!parts_->execution || !is_repeated_ || !parts_->execution->park()) {
    parts_->execution.reset();
    parts_->plan.reset();
  }
  parts_->frame.end();
}

}  // namespace sw
