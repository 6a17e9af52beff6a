// Enforces foreign keys on one statement's changes, once they have all been made. Not thread-safe.
#pragma once

#include <map>
#include <vector>

#include "executor/constraints/key_action.h"
#include "executor/constraints/key_check.h"

namespace sw {

class ForeignKeyQueue {
 public:
  // The context must outlive this.
  explicit ForeignKeyQueue(const ExecutionContext& context);

  // The rows are whole. `before` is empty for an insert, and `after` for a delete.
  void note_change(const TableEntry& table, Row before, Row after);
  // Runs the actions, and those that they cause; then runs the checks, or defers them. That
  // leaves it ready for another statement. `pending` is what it is a part of.
  void enforce(PendingWork& pending);

 private:
  struct TableLinks {
    std::vector<KeyLinkPtr> to_parents;
    std::vector<KeyLinkPtr> to_children;
  };

  const TableLinks& links_of(const TableEntry& table);
  void note_child(const KeyLinkPtr& link, Row before, Row after);
  void note_parent(const KeyLinkPtr& link, Row before, Row after);
  void add_check(const KeyLinkPtr& link, KeyCheck::Cause cause);

  const ExecutionContext& context_;
  Arena arena_;
  EvalContext eval_;
  std::vector<Value> key_;
  // By the table's oid.
  std::map<Oid, TableLinks> links_;
  // By the foreign key's oid, so that the oldest constraint is the first to complain.
  std::map<std::pair<Oid, bool>, KeyAction> actions_;
  std::map<std::pair<Oid, KeyCheck::Cause>, KeyCheck> checks_;
};

}  // namespace sw
