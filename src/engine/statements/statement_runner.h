// Runs a session's statements, whoever asks: the protocol, the embedded API, a cursor, a command
// with a query inside it, or a function in the middle of another statement. For the session's
// thread only.
//
// It is re-entrant. Each query runs in a StatementFrame of its own, and so sees what was written
// before it began; the statement around it does not see its writes. An inner statement that fails
// takes the outer one with it, unless it ran in TransactionBlock::run_subtransaction().
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "engine/statements/prepared_statement.h"
#include "executor/statement_frame.h"

namespace sw {

// What a statement that runs here is given must have been bound or revalidated for this run.
class StatementRunner {
 public:
  explicit StatementRunner(SessionState& session);

  // Runs a statement of any kind to its end, and returns its command tag. Within another statement,
  // it throws 0A000 for transaction control.
  std::string run(const SharedStatement& statement, Row arguments, RowSink& sink);
  // The same for a query, but returns the number in the tag.
  std::uint64_t run_query(SharedQuery query, Row arguments, RowSink& sink,
                          Snapshot::Age age = Snapshot::Age::kByIsolation);

  FrameStack& frames() { return frames_; }

 private:
  friend class QueryRun;
  class Nesting;

  SessionState& session_;
  FrameStack frames_;
  // The statements that are running now, one inside the other. A suspended query is not.
  int depth_ = 0;
};

// A short statement costs as much to set up as to run. So a run leaves these with its query, and
// the next takes them up.
struct RunParts {
  RunParts(FrameStack& frames, const FrameOptions& options) : frame(frames, options) {}

  StatementFrame frame;
  RecordedPlanPtr plan;
  // Operators look up more than their plan did, such as foreign keys, and keep what they find. So
  // they serve one version of the catalog only.
  std::uint64_t catalog_version = 0;
  std::optional<Execution> execution;
};

// One run of a query, for callers that take its rows a few at a time.
class QueryRun {
 public:
  // Takes the snapshot, as FrameOptions says. `parameters` must outlive the run.
  QueryRun(SessionState& session, SharedQuery query, Row parameters,
           Snapshot::Age age = Snapshot::Age::kByIsolation, const Snapshot* model = nullptr);
  QueryRun(const QueryRun&) = delete;
  QueryRun& operator=(const QueryRun&) = delete;
  ~QueryRun() { end(); }

  // As those of Execution.
  std::uint64_t run(RowSink& sink, std::uint64_t max_rows = Execution::kAllRows);
  std::uint64_t row_count() const { return parts_->execution->row_count(); }

 private:
  void end() noexcept;

  StatementRunner& runner_;
  // An inner statement may deallocate the query, or bind it again, while it runs.
  SharedQuery query_;
  std::shared_ptr<RunParts> parts_;
  bool is_repeated_;
};

}  // namespace sw
