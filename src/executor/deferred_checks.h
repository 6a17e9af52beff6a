// The foreign-key checks that one session's transaction has put off, and its SET CONSTRAINTS modes.
// For that session's thread only.
//
// It follows the transaction through its hooks, savepoints included, and so must be destroyed only
// while the transaction is idle.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "executor/execution_context.h"

namespace sw {

struct ForeignKey;
struct KeyCheck;

class DeferredChecks {
 public:
  explicit DeferredChecks(Transaction& txn);
  ~DeferredChecks();

  bool is_empty() const;
  // Precedes the commit, unless is_empty(). Throws 23503.
  void run_all(const ExecutionContext& context) const;

  // SET CONSTRAINTS, for these foreign keys or, with none, for all. Runs the checks that are then
  // no longer deferred.
  void set_mode(std::span<const Oid> keys, bool is_deferred, const ExecutionContext& context);

  bool defers(const ForeignKey& key) const;
  void add(KeyCheck check);

 private:
  struct Modes {
    std::optional<bool> all_deferred;
    std::map<Oid, bool> is_deferred;
  };

  void keep_first(std::size_t count);

  Transaction& txn_;
  Modes modes_;
  std::vector<KeyCheck> checks_;
};

}  // namespace sw
