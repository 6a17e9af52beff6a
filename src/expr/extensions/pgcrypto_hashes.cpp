// Of the extension pgcrypto: digests from OpenSSL, password hashes from libcrypt, and random bytes.
#include <algorithm>
#include <charconv>
#include <memory>
#include <string>

#include <crypt.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include "expr/extensions/aliases.h"
#include "expr/extensions/members.h"
#include "expr/functions/random_bytes.h"
#include "types/conversion.h"

namespace sw {
namespace {

constexpr SqlState kCryptoRoutineFailed = sql_state("39000");

// libcrypt cannot be cancelled. At this cost a hash takes seconds, and each step doubles that.
constexpr int kMaxBlowfishCost = 16;
constexpr std::int64_t kMaxRandomBytes = 1024;

const EVP_MD& digest_named(Bytes name) {
  if (const EVP_MD* found = EVP_get_digestbyname(std::string(name).c_str())) return *found;
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("Cannot use \"{}\": No such hash algorithm", name));
}

// With two arguments a digest, and with a key between them an HMAC.
Value keyed_or_plain_digest(const Call& call) {
  const Bytes name = call.args.back().as_bytes();
  const EVP_MD& algorithm = digest_named(name);
  const Bytes data = call.bytes(0);
  unsigned char result[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  bool is_done = false;
  if (call.args.size() == 2) {
    is_done = EVP_Digest(data.data(), data.size(), result, &size, &algorithm, nullptr) == 1;
  } else {
    const std::string key(call.bytes(1));
    is_done = HMAC(&algorithm, key.data(), static_cast<int>(key.size()),
                   reinterpret_cast<const unsigned char*>(data.data()), data.size(), result,
                   &size) != nullptr;
  }
  if (is_done) return call.copy({reinterpret_cast<const char*>(result), size});
  throw SqlError(SqlState::kInvalidParameterValue,
                 fmt::format("Cannot use \"{}\": Cipher cannot be initialized", name));
}

struct PasswordScheme {
  std::string_view name;
  // With which its salts begin.
  const char* prefix;
  std::int64_t usual_rounds;
  std::int64_t least_rounds;
  std::int64_t most_rounds;
  // It ignores the rest of a longer password.
  std::size_t password_bytes;
};

constexpr PasswordScheme kPasswordSchemes[] = {
    {"bf", "$2a$", 6, 4, 31, 72},
    {"md5", "$1$", 1000, 1000, 1000, std::string::npos},
    {"xdes", "_", 725, 1, 0xFFFFFF, std::string::npos},
    {"des", "", 25, 25, 25, 8},
};

// Other systems write $2b$ or $2y$ for the same Blowfish scheme.
const PasswordScheme& scheme_of_salt(Bytes salt) {
  if (salt.starts_with("$2")) return kPasswordSchemes[0];
  return *std::ranges::find_if(kPasswordSchemes, [&](const PasswordScheme& scheme) {
    return salt.starts_with(scheme.prefix);
  });
}

void check_blowfish_cost(Bytes salt) {
  const Bytes digits = salt.substr(std::min<std::size_t>(salt.size(), 4), 2);
  int cost = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), cost);
  if (cost <= kMaxBlowfishCost || cost > kPasswordSchemes[0].most_rounds) return;
  throw SqlError(SqlState::kProgramLimitExceeded,
                 fmt::format("the cost of a Blowfish hash can be at most {}", kMaxBlowfishCost));
}

Value hash_password(const Call& call) {
  const std::string salt(call.bytes(1));
  const PasswordScheme& scheme = scheme_of_salt(salt);
  if (scheme.name == "bf") check_blowfish_cost(salt);
  const std::string password(call.bytes(0).substr(0, scheme.password_bytes));
  if (password.size() >= CRYPT_MAX_PASSPHRASE_SIZE) {
    throw SqlError(SqlState::kProgramLimitExceeded,
                   fmt::format("a password for {} can have at most {} bytes", scheme.name,
                               CRYPT_MAX_PASSPHRASE_SIZE - 1));
  }
  // libcrypt has further schemes, whose salts can ask for any amount of time and memory.
  const bool is_foreign = scheme.name == "des" && salt.starts_with('$');
  const auto work = std::make_unique<crypt_data>();
  const char* hash =
      is_foreign ? nullptr : crypt_rn(password.c_str(), salt.c_str(), work.get(), sizeof(*work));
  if (hash == nullptr) throw SqlError(SqlState::kInvalidParameterValue, "invalid salt");
  return call.copy(hash);
}

Value generate_salt(const Call& call) {
  const auto* scheme =
      std::ranges::find(kPasswordSchemes, to_lower(call.bytes(0)), &PasswordScheme::name);
  if (scheme == std::end(kPasswordSchemes)) {
    throw SqlError(SqlState::kInvalidParameterValue, "gen_salt: Unknown salt algorithm");
  }
  const bool has_rounds = call.args.size() == 2 && call.integer(1) != 0;
  const std::int64_t rounds = has_rounds ? call.integer(1) : scheme->usual_rounds;
  const bool is_fixed = scheme->least_rounds == scheme->most_rounds;
  char random[16];
  fill_with_random_bytes(random);
  char salt[CRYPT_GENSALT_OUTPUT_SIZE];
  // An even count of DES would give away a weak key.
  if (rounds < scheme->least_rounds || rounds > scheme->most_rounds ||
      (scheme->name == "xdes" && rounds % 2 == 0) ||
      crypt_gensalt_rn(scheme->prefix, is_fixed ? 0 : rounds, random, sizeof random, salt,
                       sizeof salt) == nullptr) {
    throw SqlError(SqlState::kInvalidParameterValue, "gen_salt: Incorrect number of rounds");
  }
  return call.copy(salt);
}

Value generate_random_bytes(const Call& call) {
  if (call.integer(0) < 1 || call.integer(0) > kMaxRandomBytes) {
    throw SqlError(kCryptoRoutineFailed, "Length not in range");
  }
  std::string bytes(call.integer(0), '\0');
  fill_with_random_bytes(bytes);
  return call.copy(bytes);
}

}  // namespace

void add_pgcrypto_hashes(FunctionRegistry& registry) {
  for (const std::string_view type : {"text", "bytea"}) {
    registry.add(fmt::format("digest({}, text) -> bytea", type), keyed_or_plain_digest);
    registry.add(fmt::format("hmac({0}, {0}, text) -> bytea", type), keyed_or_plain_digest);
  }
  registry.add("crypt(text, text) -> text", hash_password);
  registry.add("gen_salt(text) -> text", generate_salt).make_volatile();
  registry.add("gen_salt(text, int4) -> text", generate_salt).make_volatile();
  registry.add("gen_random_bytes(int4) -> bytea", generate_random_bytes).make_volatile();
  registry.add("gen_random_uuid() -> uuid", implementation_of(registry, "gen_random_uuid", {}))
      .make_volatile();
}

}  // namespace sw
