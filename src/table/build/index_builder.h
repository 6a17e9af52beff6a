// The one way to build an index: online, in one scan of the heap.
// docs/internals/online-builds.md explains the protocol.
#pragma once

#include <atomic>
#include <memory>

#include "expr/compiled_expr.h"
#include "table/table.h"

namespace sw {

// Written by a build, and read by anyone.
struct BuildProgress {
  enum class Phase {
    kIdle,
    kWaitingBeforeScan,
    kScanning,
    kLoading,
    kWaitingAfterLoad,
    kCatchingUp
  };

  std::atomic<Phase> phase{Phase::kIdle};
  std::atomic<std::uint64_t> pages_total{0};
  std::atomic<std::uint64_t> pages_done{0};
  std::atomic<std::uint64_t> rows_done{0};
  std::atomic<std::int32_t> waiting_for_pid{0};
};

struct BuildRequest {
  std::shared_ptr<Table> table;
  const RowLayout& layout;
  IndexDefinition definition;
  IndexNames names;
  // Copied for each worker, to compute index expressions.
  const EvalContext& context;
  // Either may be null. The notices get a DEBUG1 report.
  BuildProgress* progress = nullptr;
  NoticeSink* notices = nullptr;
  // If not, the rows that the scan finds may violate its constraint. Later ones may not.
  bool checks_rows = true;
};

// Returns an index that is complete, durable and maintained by every writer. It serves readers once
// `txn` commits, and goes without trace if `txn` rolls back or this throws (23505, 23P01).
//
// So that cleanup can go on everywhere, the caller should hold no snapshot. Requires: a lock that
// keeps the table from being dropped or its columns changed, and need not keep writers out.
std::shared_ptr<TableIndex> build_index(Transaction& txn, BuildRequest request);

}  // namespace sw
