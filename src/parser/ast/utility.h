// The syntax tree of maintenance commands and session control. See names.h for what holds
// throughout the tree.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parser/ast/names.h"
#include "txn/lock_mode.h"

namespace sw::ast {

struct Copy {
  bool is_from = false;
  // Either a table with its columns, or a query.
  QualifiedName table;
  NameList columns;
  StatementPtr query;
  // Absent for STDIN and STDOUT.
  std::optional<std::string> file;
  OptionList options;
  ExprPtr where;
};

struct Truncate {
  std::vector<QualifiedName> tables;
  bool restart_identity = false;
  bool cascade = false;
};

// VACUUM, or ANALYZE by itself. VACUUM ANALYZE has the option "analyze".
struct Vacuum {
  struct Table {
    QualifiedName name;
    NameList columns;
  };
  bool analyze_only = false;
  OptionList options;
  // Empty for all tables.
  std::vector<Table> tables;
};

struct Reindex {
  enum class Kind : std::uint8_t { kIndex, kTable, kSchema, kSystem, kDatabase };
  Kind kind = Kind::kIndex;
  QualifiedName name;
  // CONCURRENTLY is the option "concurrently".
  OptionList options;
};

struct Checkpoint {};

struct Lock {
  std::vector<QualifiedName> tables;
  LockMode mode = LockMode::kAccessExclusive;
  LockWait wait = LockWait::kWait;
};

struct Explain {
  StatementPtr statement;
  OptionList options;
};

struct TransactionModes {
  enum class Level : std::uint8_t {
    kReadUncommitted,
    kReadCommitted,
    kRepeatableRead,
    kSerializable,
  };
  std::optional<Level> isolation;
  std::optional<bool> read_only;
  std::optional<bool> deferrable;
};

struct TransactionControl {
  enum class Kind : std::uint8_t {
    kBegin,
    // START TRANSACTION differs from BEGIN only in its command tag.
    kStart,
    kCommit,
    kRollback,
    kSavepoint,
    kRelease,
    kRollbackTo,
  };
  Kind kind = Kind::kBegin;
  TransactionModes modes;
  std::string savepoint;
  // AND CHAIN
  bool chain = false;
};

// SET TRANSACTION, or SET SESSION CHARACTERISTICS AS TRANSACTION.
struct SetTransaction {
  TransactionModes modes;
  bool session_default = false;
  bool local = false;
  // SET TRANSACTION SNAPSHOT, which has no modes.
  std::optional<std::string> snapshot;
};

// SET and RESET. Special forms arrive under their setting's name: SET TIME ZONE as "timezone",
// SET NAMES as "client_encoding", SET ROLE as "role".
struct Set {
  enum class Kind : std::uint8_t { kValue, kCurrent, kDefault, kReset, kResetAll };
  Kind kind = Kind::kValue;
  std::string name;
  // The items of `SET name = a, 'b', 3`, unquoted.
  std::vector<std::string> values;
  bool local = false;
};

// The name is "all" for SHOW ALL.
struct Show {
  std::string name;
};

struct SetConstraints {
  // Empty for ALL.
  std::vector<QualifiedName> constraints;
  bool deferred = false;
};

struct Discard {
  enum class Kind : std::uint8_t { kAll, kPlans, kSequences, kTemporary };
  Kind kind = Kind::kAll;
};

struct Prepare {
  std::string name;
  std::vector<TypeName> parameter_types;
  StatementPtr statement;
};

struct Execute {
  std::string name;
  ExprList arguments;
};

// The name is empty for ALL.
struct Deallocate {
  std::string name;
};

struct DeclareCursor {
  std::string name;
  // A Select.
  StatementPtr query;
  bool binary = false;
  // Absent if neither SCROLL nor NO SCROLL was written.
  std::optional<bool> scroll;
  bool with_hold = false;
};

// FETCH or MOVE. NEXT is forward 1, FIRST is absolute 1 and LAST is absolute -1.
struct Fetch {
  enum class Direction : std::uint8_t { kForward, kBackward, kAbsolute, kRelative };
  std::string cursor;
  Direction direction = Direction::kForward;
  // Absent for ALL.
  std::optional<std::int64_t> count;
  bool is_move = false;
};

// The name is empty for ALL.
struct CloseCursor {
  std::string name;
};

struct Listen {
  std::string channel;
};

// The channel is empty for `*`.
struct Unlisten {
  std::string channel;
};

struct Notify {
  std::string channel;
  std::string payload;
};

}  // namespace sw::ast
