// A trigger. Its parent is its table or view, under whose lock it is changed.
#pragma once

#include <string>
#include <vector>

#include "catalog/trigger_call.h"

namespace sw {

using TriggerTiming = TriggerCall::Timing;
using TriggerOperation = TriggerCall::Operation;

// A column of a WHEN condition: a value of OLD or of NEW, or with no number, the whole row. The ids
// do not depend on how many columns the relation has, since that may change.
struct TriggerColumn {
  static TriggerColumn from_id(ColumnId id);
  ColumnId id() const { return (number ? 2 * (*number + 1U) : 0U) + (is_new ? 1U : 0U); }

  bool is_new = false;
  std::optional<ColumnNo> number;
};

struct TriggerEntry : EntryOf<ObjectKind::kTrigger> {
  // Under which values of session_replication_role it fires. Stored, and spelled as in pg_trigger.
  enum class Firing : char { kOrigin = 'O', kReplica = 'R', kAlways = 'A', kDisabled = 'D' };

  static const ObjectClass kClass;
  void list_fields(Fields& io) override;
  void add_dependencies(Dependencies& edges) const override;

  bool fires_on(TriggerOperation operation) const;
  bool is_constraint() const { return constraint_oid != kNoOid; }
  // What the condition reads, with repeats.
  std::vector<TriggerColumn> condition_columns() const;

  Oid function = kNoOid;
  std::vector<std::string> arguments;
  TriggerTiming timing = TriggerTiming::kBefore;
  std::vector<TriggerOperation> operations;
  bool is_for_each_row = false;
  // UPDATE OF, as it was written. Empty if any update will do.
  std::vector<ColumnNo> columns;
  // WHEN, over the ids of TriggerColumn. Null if there is none.
  ExprPtr condition;
  // The names of its transition tables. Empty for one that it does not ask for.
  std::string old_table;
  std::string new_table;
  Firing firing = Firing::kOrigin;

  // The rest is for a constraint trigger. Renaming the trigger does not rename the constraint.
  Oid constraint_oid = kNoOid;
  std::string constraint_name;
  std::string constraint_comment;
  Oid referenced_table = kNoOid;
  bool is_deferrable = false;
  bool is_initially_deferred = false;
};

using TriggerPtr = std::shared_ptr<const TriggerEntry>;

// As SQL spells them: "INSTEAD OF" and "UPDATE".
std::string_view to_string(TriggerTiming timing);
std::string_view to_string(TriggerOperation operation);

}  // namespace sw
