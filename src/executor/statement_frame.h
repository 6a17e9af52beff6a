// What one statement reads and writes under: a snapshot, a command id and parameters. Not
// thread-safe.
//
// Statements nest, as when a function runs one in the middle of another, and a cursor stays open
// while others run. So a session has a stack of frames, though a cursor's may leave out of turn.
//
// A frame reserves its command id when it begins. Suppose that it took the id at its first write,
// and that before then a function set a savepoint, wrote a row and rolled back. Both writes would
// bear one id, which the rollback has voided, and the outer statement's rows would be lost.
//
// The work that waits for a statement's end, such as its foreign-key checks, is queued in the
// Execution or the loader that runs in its frame. An inner statement finishes only its own.
#pragma once

#include <span>
#include <vector>

#include "binder/bound_statement.h"
#include "executor/execution_context.h"

namespace sw {

class StatementFrame;

// The frames of one session that have begun and not ended. It must outlive them.
class FrameStack {
 public:
  // Counts a trigger of the relation for as long as it runs.
  class RunningTrigger {
   public:
    RunningTrigger(FrameStack& stack, Oid relation) : triggered_(stack.triggered_) {
      triggered_.push_back(relation);
    }
    RunningTrigger(const RunningTrigger&) = delete;
    RunningTrigger& operator=(const RunningTrigger&) = delete;
    ~RunningTrigger() { triggered_.pop_back(); }

   private:
    std::vector<Oid>& triggered_;
  };

  // What the arguments refer to must outlive it.
  FrameStack(CatalogSession& catalog, const TempSpace& temp_space, const EvalContext& eval,
             DeferredChecks& deferred_checks)
      : catalog_(catalog),
        temp_space_(temp_space),
        eval_(eval),
        deferred_checks_(deferred_checks) {}

  // The session's locks do not keep out its own DDL, which must ask this instead.
  bool is_using(Oid relation) const;
  // The one that began last. Null if there is none.
  const StatementFrame* innermost() const { return frames_.empty() ? nullptr : frames_.back(); }
  // Such a writer has read the list of indexes, and would leave its rows out of a new one.
  bool is_writing(Oid relation) const;
  std::size_t trigger_depth() const { return triggered_.size(); }

 private:
  friend class StatementFrame;

  CatalogSession& catalog_;
  const TempSpace& temp_space_;
  const EvalContext eval_;
  DeferredChecks& deferred_checks_;
  std::vector<const StatementFrame*> frames_;
  // No frame lists a table that only a cascade or a deferred event has reached.
  std::vector<Oid> triggered_;
};

// What the spans refer to must last until the frame ends.
struct FrameOptions {
  // Those that the statement reads or writes, and has locked.
  std::span<const RelationLock> relations;
  Row parameters;
  Snapshot::Age age = Snapshot::Age::kByIsolation;
  // If set, the frame sees what this does, and only reads.
  const Snapshot* model = nullptr;
};

class StatementFrame {
 public:
  StatementFrame(FrameStack& stack, const FrameOptions& options);
  StatementFrame(const StatementFrame&) = delete;
  StatementFrame& operator=(const StatementFrame&) = delete;
  ~StatementFrame() { end(); }

  // These let one object, and the operators that refer to it, serve one run after another.
  void end() noexcept;
  void begin(const FrameOptions& options);
  bool is_open() const { return is_open_; }

  const Snapshot& snapshot() const { return snapshot_; }
  const ExecutionContext& context() const { return context_; }

 private:
  friend class FrameStack;

  void push(const FrameOptions& options);

  FrameStack& stack_;
  Snapshot snapshot_;
  ExecutionContext context_;
  std::span<const RelationLock> relations_;
  bool is_open_ = false;
};

}  // namespace sw
