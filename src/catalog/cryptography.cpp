#include "catalog/cryptography.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "base/sql_error.h"

namespace sw {
namespace {

const unsigned char* octets_of(Bytes bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* writable_octets_of(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

// No value that reaches here is larger than a protocol message.
int octet_count(Bytes bytes) { return static_cast<int>(bytes.size()); }

void require_success(bool has_succeeded, std::string_view action) {
  if (!has_succeeded) throw SqlError(SqlState::kSystemError, fmt::format("could not {}", action));
}

}  // namespace

std::string secure_random_bytes(std::size_t size) {
  std::string bytes(size, '\0');
  require_success(RAND_bytes(writable_octets_of(bytes), octet_count(bytes)) == 1,
                  "generate random bytes");
  return bytes;
}

std::string sha256_digest(Bytes data) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  require_success(SHA256(octets_of(data), data.size(), writable_octets_of(digest)) != nullptr,
                  "compute SHA-256");
  return digest;
}

std::string hmac_sha256(Bytes key, Bytes data) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  require_success(HMAC(EVP_sha256(), key.data(), octet_count(key), octets_of(data), data.size(),
                       writable_octets_of(digest), nullptr) != nullptr,
                  "compute HMAC");
  return digest;
}

std::string pbkdf2_sha256(Bytes password, Bytes salt, int iterations) {
  std::string key(SHA256_DIGEST_LENGTH, '\0');
  require_success(
      PKCS5_PBKDF2_HMAC(password.data(), octet_count(password), octets_of(salt), octet_count(salt),
                        iterations, EVP_sha256(), octet_count(key), writable_octets_of(key)) == 1,
      "derive a key from the password");
  return key;
}

bool secrets_match(Bytes left, Bytes right) {
  return left.size() == right.size() && CRYPTO_memcmp(left.data(), right.data(), left.size()) == 0;
}

std::string to_base64(Bytes data) {
  // OpenSSL ends it with a zero byte.
  std::string text((data.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(writable_octets_of(text), octets_of(data), octet_count(data)));
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string data(text.size(), '\0');
  const int padded_size =
      EVP_DecodeBlock(writable_octets_of(data), octets_of(text), octet_count(text));
  const int padding = (text.ends_with('=') ? 1 : 0) + (text.ends_with("==") ? 1 : 0);
  if (padded_size < padding) return std::nullopt;
  data.resize(padded_size - padding);
  // OpenSSL overlooks blanks and stray padding.
  if (to_base64(data) != text) return std::nullopt;
  return data;
}

}  // namespace sw
