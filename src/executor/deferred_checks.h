// The checks of constraints and the events of constraint triggers that one session's transaction
// has put off, and its SET CONSTRAINTS modes. For that session's thread only.
//
// It follows the transaction through its hooks, savepoints included, and so must be destroyed only
// while the transaction is idle.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "executor/execution_context.h"

namespace sw {

class DeferredTriggers;
struct ConflictCheck;
struct ForeignKey;
struct KeyCheck;
struct TriggerEntry;

class DeferredChecks {
 public:
  explicit DeferredChecks(Transaction& txn);
  ~DeferredChecks();

  bool is_empty() const;
  // An event holds rows in the shape that their table has, which must not change while it waits.
  bool has_trigger_events_on(Oid table) const;
  // Of all that the transaction has deferred, whether or not they have fired.
  std::size_t trigger_event_count() const;
  // Precedes the commit, unless is_empty(). Throws 23503, 23505, 23P01 and what triggers throw.
  void run_all(const ExecutionContext& context);

  // SET CONSTRAINTS, for these constraints or, with none, for all. Runs what is then no longer
  // deferred.
  void set_mode(std::span<const Oid> constraints, bool is_deferred,
                const ExecutionContext& context);

  bool defers(const ForeignKey& key) const;
  bool defers(const ConflictCheck& check) const;
  bool defers(const TriggerEntry& trigger) const;
  void add(KeyCheck check);
  void add(ConflictCheck check);
  DeferredTriggers& triggers(const ExecutionContext& context);

 private:
  struct Modes {
    std::optional<bool> all_deferred;
    std::map<Oid, bool> is_deferred;
  };

  // Requires: it is deferrable.
  bool defers(Oid constraint, bool is_initially_deferred) const;
  void run_due(bool is_all_due, const ExecutionContext& context);
  template <typename Check>
  void keep(std::vector<Check>& checks, Check check);

  Transaction& txn_;
  Modes modes_;
  std::vector<KeyCheck> key_checks_;
  std::vector<ConflictCheck> conflict_checks_;
  // Null until the transaction defers an event.
  std::unique_ptr<DeferredTriggers> triggers_;
};

}  // namespace sw
