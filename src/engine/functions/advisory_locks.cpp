#include "engine/functions/advisory_locks.h"

#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

// One bigint and a pair of integers never name the same lock.
LockTag advisory_tag(const Call& call) {
  const std::uint64_t database = SessionServices::session_of(call).catalog.database();
  const auto first = static_cast<std::uint64_t>(call.integer(0));
  if (call.args.size() == 1) return {LockTag::Kind::kAdvisory, database, first};

  constexpr std::uint64_t kPairSpace = std::uint64_t{1} << 32;
  const auto second = static_cast<std::uint32_t>(call.integer(1));
  return {LockTag::Kind::kAdvisory, kPairSpace | database, (first << 32) | second};
}

template <LockMode Mode, LockScope Scope, LockWait Wait>
Value advisory_lock(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  const bool is_granted =
      Scope == LockScope::kSession
          ? session.services.advisory_locks().lock(advisory_tag(call), Mode, Wait)
          : session.txn.lock(advisory_tag(call), Mode, Wait);
  return Wait == LockWait::kWait ? void_value() : Value::from_bool(is_granted);
}

template <LockMode Mode>
Value advisory_unlock(const Call& call) {
  SessionState& session = SessionServices::session_of(call);
  const bool was_held = session.services.advisory_locks().unlock(advisory_tag(call), Mode);
  if (!was_held) {
    session.warn(SqlState::kWarning,
                 fmt::format("you don't own a lock of type {}", to_string(Mode)));
  }
  return Value::from_bool(was_held);
}

Value advisory_unlock_all(const Call& call) {
  SessionServices::session_of(call).services.advisory_locks().unlock_all();
  return void_value();
}

template <LockMode Mode>
void register_advisory_mode(FunctionRegistry& registry, std::string_view suffix) {
  using enum LockScope;
  using enum LockWait;
  const auto add = [&](std::string_view name, std::string_view result, ScalarFunction function) {
    for (const std::string_view key : {"int8", "int4, int4"}) {
      registry.add(fmt::format("{}{}({}) -> {}", name, suffix, key, result), function)
          .make_volatile();
    }
  };
  add("pg_advisory_lock", "void", advisory_lock<Mode, kSession, kWait>);
  add("pg_advisory_xact_lock", "void", advisory_lock<Mode, kTransaction, kWait>);
  add("pg_try_advisory_lock", "bool", advisory_lock<Mode, kSession, kNoWait>);
  add("pg_try_advisory_xact_lock", "bool", advisory_lock<Mode, kTransaction, kNoWait>);
  add("pg_advisory_unlock", "bool", advisory_unlock<Mode>);
}

}  // namespace

bool AdvisoryLocks::lock(LockTag tag, LockMode mode, LockWait wait) {
  const auto held = counts_.find({tag, mode});
  if (held == counts_.end() && !txn_.lock(tag, mode, wait, LockScope::kSession)) return false;
  ++counts_[{tag, mode}];
  return true;
}

bool AdvisoryLocks::unlock(LockTag tag, LockMode mode) {
  const auto held = counts_.find({tag, mode});
  if (held == counts_.end()) return false;
  if (--held->second == 0) {
    counts_.erase(held);
    txn_.unlock_session_lock(tag, mode);
  }
  return true;
}

void AdvisoryLocks::unlock_all() {
  for (const auto& [lock, count] : counts_) txn_.unlock_session_lock(lock.first, lock.second);
  counts_.clear();
}

void register_advisory_lock_functions(FunctionRegistry& registry) {
  register_advisory_mode<LockMode::kExclusive>(registry, "");
  register_advisory_mode<LockMode::kShare>(registry, "_shared");
  registry.add("pg_advisory_unlock_all() -> void", advisory_unlock_all).make_volatile();
}

}  // namespace sw
