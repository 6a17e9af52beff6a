// The extension uuid-ossp: the UUIDs of RFC 4122 in versions 1, 3, 4 and 5.
#include <algorithm>
#include <atomic>
#include <string>

#include <openssl/evp.h>

#include "base/clock.h"
#include "expr/extensions/aliases.h"
#include "expr/extensions/members.h"
#include "expr/functions/random_bytes.h"
#include "types/builtin_types.h"
#include "types/conversion.h"

namespace sw {
namespace {

// Gives its first 16 bytes the version and the variant.
Value stamped_uuid(const Call& call, std::string bytes, int version) {
  bytes.resize(16);
  bytes[6] = static_cast<char>((bytes[6] & 0x0F) | (version << 4));
  bytes[8] = static_cast<char>((bytes[8] & 0x3F) | 0x80);
  return call.copy(bytes);
}

// In steps of 100 ns since 15 October 1582. No two calls get the same.
std::uint64_t next_uuid_time() {
  constexpr std::uint64_t kStepsBefore1970 = 122'192'928'000'000'000;
  static std::atomic<std::uint64_t> latest;
  const std::uint64_t now = kStepsBefore1970 + static_cast<std::uint64_t>(wall_clock_us()) * 10;
  std::uint64_t previous = latest.load();
  while (!latest.compare_exchange_weak(previous, std::max(now, previous + 1))) {
  }
  return std::max(now, previous + 1);
}

// A clock sequence and a node. The multicast bit tells the node from any real card's address.
std::string random_uuid_origin() {
  std::string origin(8, '\0');
  fill_with_random_bytes(origin);
  origin[2] |= 0x03;
  return origin;
}

Value uuid_of_time(const Call& call, const std::string& origin) {
  const std::uint64_t time = next_uuid_time();
  std::string bytes;
  append_big_endian(static_cast<std::uint32_t>(time), bytes);
  append_big_endian(static_cast<std::uint16_t>(time >> 32), bytes);
  append_big_endian(static_cast<std::uint16_t>(time >> 48), bytes);
  return stamped_uuid(call, bytes + origin, 1);
}

Value uuid_of_this_server(const Call& call) {
  static const std::string origin = random_uuid_origin();
  return uuid_of_time(call, origin);
}

template <int kVersion>
Value uuid_of_name(const Call& call) {
  const std::string input = std::string(call.bytes(0)).append(call.bytes(1));
  std::string hash(EVP_MAX_MD_SIZE, '\0');
  if (EVP_Digest(input.data(), input.size(), reinterpret_cast<unsigned char*>(hash.data()), nullptr,
                 kVersion == 3 ? EVP_md5() : EVP_sha1(), nullptr) != 1) {
    throw SqlError(SqlState::kInternalError, "could not compute the hash of a name");
  }
  return stamped_uuid(call, std::move(hash), kVersion);
}

// The name spaces of the RFC differ in one digit.
template <char kDigit>
Value uuid_name_space(const Call& call) {
  return uuid_type()->parse_text(fmt::format("6ba7b81{}-9dad-11d1-80b4-00c04fd430c8", kDigit), {},
                                 call.arena());
}

}  // namespace

void add_uuid_ossp_members(FunctionRegistry& registry) {
  registry.add("uuid_generate_v1() -> uuid", uuid_of_this_server).make_volatile();
  registry
      .add("uuid_generate_v1mc() -> uuid",
           [](const Call& call) { return uuid_of_time(call, random_uuid_origin()); })
      .make_volatile();
  registry.add("uuid_generate_v4() -> uuid", implementation_of(registry, "gen_random_uuid", {}))
      .make_volatile();
  const std::vector<std::string> names{"namespace", "name"};
  registry.add("uuid_generate_v3(uuid, text) -> uuid", uuid_of_name<3>).parameter_names = names;
  registry.add("uuid_generate_v5(uuid, text) -> uuid", uuid_of_name<5>).parameter_names = names;

  registry.add("uuid_nil() -> uuid",
               [](const Call& call) { return call.copy(std::string(16, '\0')); });
  registry.add("uuid_ns_dns() -> uuid", uuid_name_space<'0'>);
  registry.add("uuid_ns_url() -> uuid", uuid_name_space<'1'>);
  registry.add("uuid_ns_oid() -> uuid", uuid_name_space<'2'>);
  registry.add("uuid_ns_x500() -> uuid", uuid_name_space<'4'>);
}

}  // namespace sw
