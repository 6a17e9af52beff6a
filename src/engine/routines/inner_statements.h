// Runs the statements of one call of a routine, in whichever language.
#pragma once

#include <cstdint>
#include <optional>

#include "catalog/entries/routine_entry.h"
#include "engine/statements/portal.h"
#include "engine/statements/portal_table.h"

namespace sw {

// Makes a RowSink of a callable.
template <typename Consume>
class SinkOf final : public RowSink {
 public:
  explicit SinkOf(Consume consume) : consume_(std::move(consume)) {}
  void add_row(Row row) override { consume_(row); }

 private:
  Consume consume_;
};

// Each statement of a volatile routine takes a snapshot of its own, and so sees all that came
// before it. Those of any other routine see what the calling statement does, and may only read.
class InnerStatements {
 public:
  InnerStatements(SessionState& session, const RoutineEntry& routine, const EvalContext& caller)
      : session_(session),
        only_reads_(routine.volatility != Volatility::kVolatile),
        model_(only_reads_ ? caller.snapshot : nullptr) {}

  // For expressions that are evaluated outside any statement.
  const Snapshot* snapshot() const { return model_; }

  // Both require that the statement has been bound or revalidated for this run. A write always runs
  // to its end. Returns the number in the command tag, or else that of the rows.
  std::uint64_t run(const SharedStatement& statement, Row parameters, RowSink& sink,
                    std::uint64_t max_rows = Execution::kAllRows);
  // The portal has no name yet. Throws 42P11 if the statement gives no rows.
  SharedPortal open(const SharedStatement& statement, Row parameters, bool scrolls = false);

 private:
  // Returns the snapshot to go by, if any.
  const Snapshot* admit(const PreparedStatement& statement);

  SessionState& session_;
  const bool only_reads_;
  const Snapshot* model_;
  // In place of the caller's, if that has none.
  std::optional<Snapshot> own_;
};

}  // namespace sw
