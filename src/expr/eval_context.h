// What an expression may reach while it runs. Higher layers implement the interfaces. A function
// that needs one which is absent throws 0A000.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/interrupt.h"
#include "types/search_strategy.h"
#include "types/type.h"

namespace sw {

// Functions that higher layers register can cast this to the richer interface that they know the
// session to have.
class SessionFacts {
 public:
  virtual ~SessionFacts() = default;

  // Both as wall_clock_us() gave them.
  virtual std::int64_t transaction_start_us() const = 0;
  virtual std::int64_t statement_start_us() const = 0;

  virtual std::string database_name() const = 0;
  virtual std::string current_user() const = 0;
  virtual std::string session_user() const = 0;
  virtual std::int32_t backend_pid() const = 0;
  // The schemas of the search path that exist; with `implicit`, pg_catalog and the temporary too.
  virtual std::vector<std::string> current_schemas(bool implicit) const = 0;
  // From which similarity on an operator of pg_trgm holds. Zero for any other strategy.
  virtual double similarity_threshold(SearchStrategy strategy) const = 0;

  // Sleeps, unless the statement is interrupted.
  virtual void sleep_ms(std::int64_t duration_ms) = 0;
};

class SequenceAccess {
 public:
  virtual ~SequenceAccess() = default;

  virtual std::int64_t next_value(Oid sequence) = 0;
  virtual std::int64_t current_value(Oid sequence) = 0;
  virtual std::int64_t last_value() = 0;
  virtual void set_value(Oid sequence, std::int64_t value, bool is_called) = 0;
};

class RoutineRunner;
class Snapshot;
struct EvalContext;
struct TriggerCall;

class SubqueryRunner {
 public:
  virtual ~SubqueryRunner() = default;

  // The value of a SubqueryNode, given those of its arguments. It must last as the arena's do.
  virtual Value run_subquery(std::uint32_t index, Row arguments, EvalContext& context) = 0;
};

// Cheap to copy. An immutable expression needs only `arena` and `format`.
struct EvalContext {
  // Receives the bytes of results. Its owner resets it between rows.
  Arena* arena = nullptr;
  FormatContext format;
  Row parameters;
  const Interrupt* interrupt = nullptr;
  SessionFacts* session = nullptr;
  SequenceAccess* sequences = nullptr;
  SubqueryRunner* subqueries = nullptr;
  RoutineRunner* routines = nullptr;
  // That of the statement, if any. A user's function that is not volatile reads under it.
  const Snapshot* snapshot = nullptr;
  // Set only for the call of a trigger's function.
  const TriggerCall* trigger = nullptr;
  // What a PlaceholderNode now stands for. Only evaluation sets it.
  Value placeholder;

  void check_interrupt() const {
    if (interrupt != nullptr) interrupt->check();
  }
};

}  // namespace sw
