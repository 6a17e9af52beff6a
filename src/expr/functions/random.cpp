#include <openssl/rand.h>

#include "expr/function_family.h"
#include "expr/functions/random_bytes.h"

namespace sw {
namespace {

// Version 4, from a source fit for secrets.
Value random_uuid(const Call& call) {
  unsigned char bytes[16];
  fill_with_random_bytes({reinterpret_cast<char*>(bytes), sizeof bytes});
  bytes[6] = (bytes[6] & 0x0F) | 0x40;
  bytes[8] = (bytes[8] & 0x3F) | 0x80;
  return call.copy({reinterpret_cast<const char*>(bytes), sizeof bytes});
}

}  // namespace

void fill_with_random_bytes(std::span<char> bytes) {
  if (RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(bytes.size())) !=
      1) {
    throw SqlError(SqlState::kInternalError, "could not generate random values");
  }
}

void add_random_functions(FunctionRegistry& registry) {
  registry.add("gen_random_uuid() -> uuid", random_uuid).make_volatile();
}

}  // namespace sw
