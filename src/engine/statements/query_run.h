// One run of a query, with the snapshot that it reads.
//
// A short statement costs as much to set up as to run. So a run leaves its snapshot and operators
// with the query, and the next takes them up if the plan is still the same.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/statements/reusable_query.h"

namespace sw {

struct RunParts {
  explicit RunParts(Transaction& txn) : snapshot(txn) {}

  Snapshot snapshot;
  RecordedPlanPtr plan;
  std::optional<Execution> execution;
  // Two portals may be running one query.
  bool is_in_use = true;
};

class QueryRun {
 public:
  // Requires: the query was bound or revalidated in this statement. `parameters` outlive the run,
  // though the query need not.
  QueryRun(SessionState& session, ReusableQuery& query, Row parameters);
  QueryRun(const QueryRun&) = delete;
  QueryRun& operator=(const QueryRun&) = delete;
  ~QueryRun() { end(); }

  Execution& execution() { return *parts_->execution; }

 private:
  void end() noexcept;

  std::shared_ptr<RunParts> parts_;
  bool is_repeated_;
};

// Runs a query to its end, and returns its command tag.
std::string run_query(SessionState& session, ReusableQuery& query, Row parameters, RowSink& sink);

}  // namespace sw
