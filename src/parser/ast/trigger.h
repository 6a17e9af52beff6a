// The syntax tree of the statements that concern triggers. See names.h for what holds throughout
// the tree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "parser/ast/names.h"

namespace sw::ast {

struct TriggerName {
  std::string name;
  QualifiedName relation;
};

struct CreateTrigger {
  enum class Timing : std::uint8_t { kBefore, kAfter, kInsteadOf };
  enum class Operation : std::uint8_t { kInsert, kUpdate, kDelete, kTruncate };

  // An item of REFERENCING.
  struct Transition {
    bool is_new = false;
    bool is_table = true;
    std::string name;
  };

  TriggerName trigger;
  bool or_replace = false;
  Timing timing = Timing::kAfter;
  // None is repeated.
  std::vector<Operation> operations;
  // UPDATE OF.
  NameList columns;
  std::vector<Transition> transitions;
  bool is_for_each_row = false;
  ExprPtr when;
  QualifiedName function;
  std::vector<std::string> arguments;

  bool is_constraint = false;
  std::optional<QualifiedName> referenced_table;
  bool deferrable = false;
  bool initially_deferred = false;
};

struct DropTrigger {
  TriggerName trigger;
  bool if_exists = false;
  bool cascade = false;
};

struct RenameTrigger {
  TriggerName trigger;
  std::string new_name;
};

struct CommentOnTrigger {
  TriggerName trigger;
  std::string text;
};

namespace alter {

// ENABLE TRIGGER and DISABLE TRIGGER.
struct SwitchTriggers {
  enum class Which : std::uint8_t { kNamed, kUser, kAll };
  enum class Firing : std::uint8_t { kOrigin, kReplica, kAlways, kDisabled };

  Firing firing = Firing::kOrigin;
  Which which = Which::kNamed;
  std::string name;
};

}  // namespace alter
}  // namespace sw::ast
