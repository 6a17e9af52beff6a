#include "catalog/scram_verifier.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "catalog/cryptography.h"
#include "catalog/sasl_prep.h"

namespace sw {
namespace {

constexpr std::string_view kVerifierPrefix = "SCRAM-SHA-256$";

ScramVerifier derive_verifier(std::string_view password, std::string salt, int iterations) {
  const std::string salted = pbkdf2_sha256(sasl_prepared(password), salt, iterations);
  return {.iterations = iterations,
          .salt = std::move(salt),
          .stored_key = sha256_digest(hmac_sha256(salted, "Client Key")),
          .server_key = hmac_sha256(salted, "Server Key")};
}

// Removes what precedes `separator`, and that too. Takes everything if there is none.
std::string_view take_verifier_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

}  // namespace

bool ScramVerifier::is_made_from(std::string_view password) const {
  return secrets_match(derive_verifier(password, salt, iterations).stored_key, stored_key);
}

std::string make_scram_verifier(std::string_view password) {
  const ScramVerifier verifier = derive_verifier(
      password, secure_random_bytes(ScramVerifier::kSaltBytes), ScramVerifier::kDefaultIterations);
  return fmt::format("{}{}:{}${}:{}", kVerifierPrefix, verifier.iterations,
                     to_base64(verifier.salt), to_base64(verifier.stored_key),
                     to_base64(verifier.server_key));
}

std::optional<ScramVerifier> parse_scram_verifier(std::string_view text) {
  if (!text.starts_with(kVerifierPrefix)) return std::nullopt;
  text.remove_prefix(kVerifierPrefix.size());

  ScramVerifier verifier;
  const std::string_view count = take_verifier_field(text, ':');
  const auto [end, error] = std::from_chars(count.begin(), count.end(), verifier.iterations);
  verifier.salt = from_base64(take_verifier_field(text, '$')).value_or("");
  verifier.stored_key = from_base64(take_verifier_field(text, ':')).value_or("");
  verifier.server_key = from_base64(text).value_or("");

  const bool has_count = error == std::errc() && end == count.end() && verifier.iterations > 0;
  const bool has_keys = verifier.stored_key.size() == ScramVerifier::kKeyBytes &&
                        verifier.server_key.size() == ScramVerifier::kKeyBytes;
  if (!has_count || !has_keys || verifier.salt.empty()) return std::nullopt;
  return verifier;
}

}  // namespace sw
