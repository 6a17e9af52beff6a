// What a trigger's function is told. The executor calls the function without arguments, and with
// EvalContext::trigger pointing here.
//
// A BEFORE or INSTEAD OF row trigger that gives NULL skips its row. If it gives anything else, it
// has left the row to go on with in `returned`. What other triggers give is ignored.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "catalog/entries/relation.h"
#include "expr/function.h"

namespace sw {

// The rows that a statement has changed, as REFERENCING shows them to an AFTER trigger.
class TransitionTable {
 public:
  virtual ~TransitionTable() = default;

  // From the first row. They have the relation's columns but for the dropped ones. Several readers
  // may be open at once, and none outlives the call.
  virtual std::unique_ptr<FunctionRows> read() const = 0;
};

struct TriggerCall {
  // Stored: never renumber.
  enum class Timing : std::uint8_t { kBefore, kAfter, kInsteadOf };
  enum class Operation : std::uint8_t { kInsert, kUpdate, kDelete, kTruncate };

  struct Transition {
    std::string_view name;
    // Null if the trigger does not ask for it.
    const TransitionTable* rows = nullptr;
  };

  Oid trigger = kNoOid;
  std::string_view name;
  Timing timing = Timing::kBefore;
  Operation operation = Operation::kInsert;
  bool is_for_each_row = false;
  std::span<const std::string> arguments;
  // A table or a view.
  RelationPtr relation;

  // These three have a place for each of the relation's columns, dropped ones too, or are empty if
  // the event has no such row. What goes into `returned` may borrow from the other two, or from the
  // call's arena.
  Row old_row;
  Row new_row;
  std::span<Value> returned;

  Transition old_table;
  Transition new_table;
};

}  // namespace sw
