// pg_notify() and its kin.
#include <vector>

#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"
#include "expr/functions/listed_rows.h"

namespace sw {
namespace {

Value notify_channel(const Call& call) {
  const auto text = [&](std::size_t i) { return call[i].is_null() ? Bytes() : call.bytes(i); };
  SessionServices::session_of(call).notifications.notify(text(0), text(1));
  return void_value();
}

std::vector<Value> listening_channels(const Call& call, Arena& arena) {
  std::vector<Value> names;
  for (const std::string& channel : SessionServices::session_of(call).notifications.channels()) {
    names.push_back(Value::from_bytes(arena.copy(channel)));
  }
  return names;
}

Value notification_queue_usage(const Call& call) {
  const NotificationHub& hub = SessionServices::session_of(call).database.notifications();
  return Value::from_double(static_cast<double>(hub.used_bytes()) /
                            static_cast<double>(hub.limit_bytes()));
}

}  // namespace

void register_notification_functions(FunctionRegistry& registry) {
  registry.add("pg_notify(text, text) -> void", notify_channel).make_volatile().non_strict();
  registry.add_set_returning("pg_listening_channels() -> text", listed_rows<listening_channels>)
      .stable();
  registry.add("pg_notification_queue_usage() -> float8", notification_queue_usage).make_volatile();
}

}  // namespace sw
