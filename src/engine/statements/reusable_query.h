// One session's handle on a bound query, which is planned when it first runs, and can run again for
// as long as revalidate() says so.
#pragma once

#include <memory>
#include <string>

#include "engine/statements/plan_source.h"
#include "executor/execution.h"

namespace sw {

struct RunParts;
struct SessionState;

class ReusableQuery {
 public:
  explicit ReusableQuery(std::shared_ptr<PlanSource> source);

  const std::shared_ptr<PlanSource>& source() const { return source_; }
  const BoundStatement& bound() const { return bound_; }
  // "SELECT", say.
  std::string_view verb() const;
  std::string tag(std::uint64_t row_count) const;

  // Whether all that it looked up is the same in `catalog`.
  bool suits(const CatalogSnapshot& catalog) {
    return source_->reads().hold_in(catalog, bound_checked_version_);
  }
  // Takes its locks again, and returns whether its names and its plans are still right.
  bool revalidate(SessionState& session);

  // For a query that the system has written, and runs on the user's behalf.
  void waive_privileges() { checks_privileges_ = false; }

  // The last plan or another session's, if either suits, and otherwise a new one. Every run and
  // every EXPLAIN starts here, so this also throws 42501 if the current user lacks a privilege.
  const RecordedPlanPtr& plan_for(SessionState& session, const Snapshot& snapshot, Row parameters);

 private:
  friend class QueryRun;

  bool has_plan_for(SessionState& session, const Snapshot& snapshot, Row parameters);
  void adopt(RecordedPlanPtr plan);

  std::shared_ptr<PlanSource> source_;
  const BoundStatement& bound_;
  bool checks_privileges_ = true;
  // Null if there is none.
  RecordedPlanPtr plan_;
  // The latest versions of the catalog in which their reads are known to hold.
  std::uint64_t bound_checked_version_;
  std::uint64_t plan_checked_version_ = 0;
  // Those of its latest run, for the next to use again.
  std::shared_ptr<RunParts> last_run_;
};

using SharedQuery = std::shared_ptr<ReusableQuery>;

// Binds a statement afresh, which takes its locks.
SharedQuery bind_query(SessionState& session, const ast::Statement& statement,
                       const BindOptions& options);

// Throws 25006 if the query writes and the transaction is read-only.
void check_may_run(const SessionState& session, const ReusableQuery& query);

}  // namespace sw
