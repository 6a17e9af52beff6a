// One run of a compiled plan. Not thread-safe.
//
// Between calls it holds no latch, so it may stay suspended while its transaction runs other
// statements. After a throw it may only be destroyed. It must be destroyed before its plan, and
// before anything that its context refers to.
#pragma once

#include <cstdint>
#include <memory>

#include "executor/compiled_plan.h"
#include "executor/execution_context.h"
#include "executor/row_sink.h"

namespace sw {

struct PlanProfile;

class Execution {
 public:
  static constexpr std::uint64_t kAllRows = UINT64_MAX;

  // `profile` is for EXPLAIN ANALYZE.
  Execution(const CompiledPlan& plan, const ExecutionContext& context,
            PlanProfile* profile = nullptr);
  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;
  ~Execution();

  // Sends up to `max_rows` further rows, and returns how many it sent. A statement that writes
  // does all its writing in the first call, whatever the limit.
  std::uint64_t run(RowSink& sink, std::uint64_t max_rows = kAllRows);

  // Whether a run has met the end. It does not look ahead: after exactly `max_rows` it is false.
  bool is_finished() const;
  // For the command tag: the rows inserted, updated or deleted, or for a query, sent so far.
  std::uint64_t row_count() const;

  // Ends the run, and returns whether reopen() may follow. If so, it has let go of the snapshot
  // and the parameters. If not, it may only be destroyed.
  bool park() noexcept;
  // Begins a new run. Requires: the context's snapshot has been taken again.
  void reopen(Row parameters);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace sw
