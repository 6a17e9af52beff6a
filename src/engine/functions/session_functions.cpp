#include "engine/functions/session_functions.h"

#include <algorithm>

#include "base/clock.h"
#include "engine/control/control_statements.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"
#include "txn/transaction_manager.h"
#include "types/array.h"

namespace sw {
namespace {

Value current_setting(const Call& call) {
  const std::optional<std::string> value =
      SessionServices::session_of(call).settings.show(call.bytes(0));
  if (value) return call.copy(*value);
  const bool may_be_missing = call.args.size() > 1 && call[1].is_true();
  if (!may_be_missing) throw unrecognized_setting(call.bytes(0));
  return {};
}

Value set_config(const Call& call) {
  if (call[0].is_null()) {
    throw SqlError(SqlState::kNullValueNotAllowed, "SET requires parameter name");
  }
  SessionState& session = SessionServices::session_of(call);
  std::optional<std::string_view> value;
  if (!call[1].is_null()) value = call.bytes(1);
  change_setting(session, call.bytes(0), value,
                 call[2].is_true() ? SettingLifetime::kTransaction : SettingLifetime::kSession);
  return call.copy(session.settings.show(call.bytes(0)).value_or(""));
}

Value set_similarity_limit(const Call& call) {
  change_setting(SessionServices::session_of(call), "pg_trgm.similarity_threshold",
                 to_text(call.type(0), call[0]), SettingLifetime::kSession);
  return call[0];
}

std::int32_t pid_argument(const Call& call) { return static_cast<std::int32_t>(call.integer(0)); }

bool warn_unless_found(SessionState& session, bool was_found, std::int32_t pid) {
  if (!was_found) {
    session.warn(SqlState::kWarning, fmt::format("PID {} is not a server session", pid));
  }
  return was_found;
}

Value cancel_backend(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  const std::int32_t pid = pid_argument(call);
  check_may_signal(session, pid, "cancel");
  const bool was_found = session.database.sessions().cancel(pid);
  session.interrupt.check();
  return Value::from_bool(warn_unless_found(session, was_found, pid));
}

// Returns whether the other session ended in time.
bool await_termination(SessionState& session, std::int32_t pid, std::int64_t timeout_ms) {
  constexpr std::int64_t kPollMs = 5;
  const std::int64_t start_ms = monotonic_ms();
  while (session.database.sessions().role_of(pid)) {
    if (monotonic_ms() - start_ms >= timeout_ms) {
      session.warn(SqlState::kWarning,
                   fmt::format("backend with PID {} did not terminate within {} milliseconds", pid,
                               timeout_ms));
      return false;
    }
    session.interrupt.park(kPollMs);
  }
  return true;
}

Value terminate_backend(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  const std::int32_t pid = pid_argument(call);
  const std::int64_t timeout_ms = call.args.size() > 1 ? call.integer(1) : 0;
  if (timeout_ms < 0) {
    throw SqlError(SqlState::kNumericValueOutOfRange, "\"timeout\" must not be negative");
  }
  check_may_signal(session, pid, "terminate");
  const bool was_found = session.database.sessions().terminate(pid);
  session.interrupt.check();
  if (!warn_unless_found(session, was_found, pid)) return Value::from_bool(false);
  return Value::from_bool(timeout_ms == 0 || await_termination(session, pid, timeout_ms));
}

std::vector<std::int32_t> blockers_of_argument(const Call& call) {
  LockManager& locks = SessionServices::session_of(call).database.transactions().locks();
  return locks.blocking_pids(pid_argument(call));
}

Value blocking_pids(const Call& call) {
  std::vector<Value> pids;
  for (const std::int32_t pid : blockers_of_argument(call)) pids.push_back(Value::from_int(pid));
  return make_array(pids, call.arena());
}

// Whether any of the listed sessions keeps the first waiting.
Value is_blocked_by_any(const Call& call) {
  const std::vector<std::int32_t> blockers = blockers_of_argument(call);
  for (const Value pid : ArrayView(call[1])) {
    if (!pid.is_null() && std::ranges::count(blockers, pid.as_int()) != 0) {
      return Value::from_bool(true);
    }
  }
  return Value::from_bool(false);
}

}  // namespace

void check_may_signal(SessionState& session, std::int32_t pid, std::string_view action) {
  const std::optional<Oid> role = session.database.sessions().role_of(pid);
  if (!role || may_signal(session.catalog, *role)) return;
  throw SqlError(SqlState::kInsufficientPrivilege,
                 fmt::format("permission denied to {} session {}", action, pid))
      .detail(
          "That takes the privileges of its role or of pg_signal_backend, and for a superuser's "
          "session a superuser.");
}

void register_session_functions(FunctionRegistry& registry) {
  registry.add("current_setting(text) -> text", current_setting).stable();
  registry.add("current_setting(text, bool) -> text", current_setting).stable();
  registry.add("set_config(text, text, bool) -> text", set_config).make_volatile().non_strict();
  registry.add_to_extension("pg_trgm", [](FunctionRegistry& own) {
    own.add("set_limit(float4) -> float4", set_similarity_limit).make_volatile();
  });

  registry.add("pg_cancel_backend(int4) -> bool", cancel_backend).make_volatile();
  registry.add("pg_terminate_backend(int4) -> bool", terminate_backend).make_volatile();
  registry.add("pg_terminate_backend(int4, int8) -> bool", terminate_backend).make_volatile();
  registry.add("pg_blocking_pids(int4) -> _int4", blocking_pids).make_volatile();
  registry.add("pg_isolation_test_session_is_blocked(int4, int4[]) -> bool", is_blocked_by_any)
      .make_volatile();

  register_advisory_lock_functions(registry);
  register_index_functions(registry);
  register_trigger_functions(registry);
  register_notification_functions(registry);
  register_random_functions(registry);
  register_search_functions(registry);
  register_transaction_functions(registry);
}

}  // namespace sw
