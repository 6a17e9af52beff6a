// random() and setseed(), which draw on the session's own generator.
#include <cmath>
#include <cstdint>

#include "engine/functions/session_functions.h"
#include "engine/session_state.h"
#include "expr/function_registry.h"

namespace sw {
namespace {

Value random_fraction(const Call& call) {
  const std::uint64_t bits = SessionServices::session_of(call).services.random_generator()();
  return Value::from_double(static_cast<double>(bits >> 11) * 0x1p-53);
}

Value set_random_seed(const Call& call) {
  if (!(std::abs(call.real(0)) <= 1)) {
    throw SqlError(
        SqlState::kInvalidParameterValue,
        fmt::format("setseed parameter {} is out of allowed range [-1,1]", call.real(0)));
  }
  SessionServices::session_of(call).services.random_generator().seed(call.integer(0));
  return void_value();
}

}  // namespace

void register_random_functions(FunctionRegistry& registry) {
  registry.add("random() -> float8", random_fraction).make_volatile();
  registry.add("setseed(float8) -> void", set_random_seed).make_volatile();
}

}  // namespace sw
