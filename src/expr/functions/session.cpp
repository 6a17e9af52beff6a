// Functions that tell of the server and the session, or act on it.
#include <algorithm>
#include <cmath>

#include "base/clock.h"
#include "expr/function_family.h"
#include "types/array.h"
#include "types/datetime/calendar.h"
#include "types/datetime/time_zone.h"

namespace sw {
namespace {

Value transaction_timestamp(const Call& call) {
  return Value::from_int(timestamp_from_unix_us(call.session().transaction_start_us()));
}

std::int64_t local_transaction_start(const Call& call) {
  return TimeZone::of_session(call.context.format).to_local(transaction_timestamp(call).as_int());
}

// A function that SQL calls without parentheses.
void add_keyword(FunctionRegistry& registry, std::string_view signature, ScalarFunction function) {
  registry.add(signature, function).stable().support.is_keyword = true;
}

void add_clock_functions(FunctionRegistry& registry) {
  registry.add("now() -> timestamptz", transaction_timestamp).stable();
  registry.add("transaction_timestamp() -> timestamptz", transaction_timestamp).stable();
  const ScalarFunction statement_start = [](const Call& call) {
    return Value::from_int(timestamp_from_unix_us(call.session().statement_start_us()));
  };
  registry.add("statement_timestamp() -> timestamptz", statement_start).stable();

  add_keyword(registry, "current_timestamp() -> timestamptz", transaction_timestamp);
  add_keyword(registry, "localtimestamp() -> timestamp",
              [](const Call& call) { return Value::from_int(local_transaction_start(call)); });
  add_keyword(registry, "localtime() -> time", [](const Call& call) {
    return Value::from_int(time_of_day(local_transaction_start(call)));
  });
  add_keyword(registry, "current_date() -> date", [](const Call& call) {
    return Value::from_int(timestamp_to_date(local_transaction_start(call)));
  });

  const ScalarFunction read_clock = [](const Call&) {
    return Value::from_int(timestamp_from_unix_us(wall_clock_us()));
  };
  registry.add("clock_timestamp() -> timestamptz", read_clock).make_volatile();
}

Value sleep_seconds(const Call& call) {
  const double duration_ms = std::fmin(std::ceil(call.real(0) * 1000), 1e12);
  if (call.real(0) > 0) call.session().sleep_ms(static_cast<std::int64_t>(duration_ms));
  return Value::from_int(0);
}

Value first_current_schema(const Call& call) {
  const std::vector<std::string> schemas = call.session().current_schemas(false);
  return schemas.empty() ? Value() : call.copy(schemas[0]);
}

Value all_current_schemas(const Call& call) {
  std::vector<Value> names;
  for (const std::string& schema : call.session().current_schemas(call[0].is_true())) {
    names.push_back(call.copy(schema));
  }
  return make_array(names, call.arena());
}

// Clients parse the start of this to choose their dialect.
Value version_text(const Call&) { return Value::from_bytes("PostgreSQL 15.0 (Sapwood)"); }

void add_identity_functions(FunctionRegistry& registry) {
  const auto add = [&](const std::string& signature, ScalarFunction function) {
    registry.add(signature, function).stable();
  };
  for (const std::string name : {"current_user", "current_role", "user"}) {
    add_keyword(registry, name + "() -> name",
                [](const Call& call) { return call.copy(call.session().current_user()); });
  }
  add_keyword(registry, "session_user() -> name",
              [](const Call& call) { return call.copy(call.session().session_user()); });
  const ScalarFunction database = [](const Call& call) {
    return call.copy(call.session().database_name());
  };
  add_keyword(registry, "current_catalog() -> name", database);
  add("current_database() -> name", database);
  add("pg_backend_pid() -> int4",
      [](const Call& call) { return Value::from_int(call.session().backend_pid()); });
  add("current_schema() -> name", first_current_schema);
  add("current_schemas(bool) -> name[]", all_current_schemas);
  add("version() -> text", version_text);
}

SequenceAccess& sequences_of(const Call& call) {
  if (call.context.sequences == nullptr) throw unsupported("using a sequence here");
  return *call.context.sequences;
}

Oid sequence_argument(const Call& call) { return static_cast<Oid>(call.integer(0)); }

Value set_sequence_value(const Call& call) {
  const bool is_called = call.args.size() == 2 || call[2].is_true();
  sequences_of(call).set_value(sequence_argument(call), call.integer(1), is_called);
  return call[1];
}

void add_sequence_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view signature, ScalarFunction function) {
    registry.add(signature, function).make_volatile();
  };
  add("nextval(regclass) -> int8", [](const Call& call) {
    return Value::from_int(sequences_of(call).next_value(sequence_argument(call)));
  });
  add("currval(regclass) -> int8", [](const Call& call) {
    return Value::from_int(sequences_of(call).current_value(sequence_argument(call)));
  });
  add("lastval() -> int8",
      [](const Call& call) { return Value::from_int(sequences_of(call).last_value()); });
  add("setval(regclass, int8) -> int8", set_sequence_value);
  add("setval(regclass, int8, bool) -> int8", set_sequence_value);
}

}  // namespace

void add_session_functions(FunctionRegistry& registry) {
  add_clock_functions(registry);
  add_identity_functions(registry);
  add_sequence_functions(registry);
  registry.add("pg_sleep(float8) -> void", sleep_seconds).make_volatile();
  const ScalarFunction type_of = [](const Call& call) {
    return Value::from_int(as_declared(call.expr.args[0]->type).type->oid());
  };
  registry.add("pg_typeof(any) -> regtype", type_of).stable().non_strict().support.keeps_unknown =
      true;
}

}  // namespace sw
