// A SELECT, INSERT, UPDATE or DELETE that has been bound, and that is planned when it first runs.
// It belongs to one session, and can run again for as long as revalidate() says so.
#pragma once

#include <memory>
#include <string>

#include "binder/binder.h"
#include "executor/execution.h"

namespace sw {

struct RunParts;
struct SessionState;

class ReusableQuery {
 public:
  ReusableQuery(SessionState& session, const ast::Statement& statement, const BindOptions& options);

  const BoundStatement& bound() const { return *bound_; }
  // "SELECT", say.
  std::string_view verb() const;
  std::string tag(std::uint64_t row_count) const;

  // Takes its locks again, and returns whether binding it now would give the same result.
  bool revalidate(SessionState& session) const;

  // The last plan, if that still suits, and otherwise a new one. Every run and every EXPLAIN starts
  // here, so this also throws 42501 if the current user lacks a privilege.
  const std::shared_ptr<const CompiledPlan>& plan_for(SessionState& session,
                                                      const Snapshot& snapshot, Row parameters);

 private:
  friend class QueryRun;

  // Read before binding, so that a change in the meantime cannot go unnoticed.
  std::uint64_t catalog_version_;
  Oid temporary_schema_;
  std::string settings_key_;

  std::shared_ptr<const BoundStatement> bound_;
  std::shared_ptr<const CompiledPlan> plan_;
  // Those of its latest run, for the next to use again.
  std::shared_ptr<RunParts> last_run_;
};

using SharedQuery = std::shared_ptr<ReusableQuery>;

// Throws 25006 if the query writes and the transaction is read-only.
void check_may_run(const SessionState& session, const ReusableQuery& query);

ExecutionContext make_execution_context(SessionState& session, const Snapshot& snapshot,
                                        Row parameters);

}  // namespace sw
