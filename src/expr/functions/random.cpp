#include <cmath>
#include <random>

#include <openssl/rand.h>

#include "expr/function_family.h"

namespace sw {
namespace {

// A thread serves one session at a time.
std::mt19937_64& random_generator() {
  thread_local std::mt19937_64 generator{std::random_device()()};
  return generator;
}

Value random_fraction(const Call&) {
  return Value::from_double(static_cast<double>(random_generator()() >> 11) * 0x1p-53);
}

Value set_random_seed(const Call& call) {
  if (!(std::abs(call.real(0)) <= 1)) {
    throw SqlError(
        SqlState::kInvalidParameterValue,
        fmt::format("setseed parameter {} is out of allowed range [-1,1]", call.real(0)));
  }
  random_generator().seed(call.integer(0));
  return Value::from_int(0);
}

// Version 4, from a source fit for secrets.
Value random_uuid(const Call& call) {
  unsigned char bytes[16];
  if (RAND_bytes(bytes, sizeof bytes) != 1) {
    throw SqlError(SqlState::kInternalError, "could not generate random values");
  }
  bytes[6] = (bytes[6] & 0x0F) | 0x40;
  bytes[8] = (bytes[8] & 0x3F) | 0x80;
  return call.copy({reinterpret_cast<const char*>(bytes), sizeof bytes});
}

}  // namespace

void add_random_functions(FunctionRegistry& registry) {
  registry.add("random() -> float8", random_fraction).make_volatile();
  registry.add("setseed(float8) -> void", set_random_seed).make_volatile();
  registry.add("gen_random_uuid() -> uuid", random_uuid).make_volatile();
}

}  // namespace sw
