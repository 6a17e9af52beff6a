#include "catalog/scram_verifier.h"

#include <algorithm>
#include <charconv>
#include <memory>

#include <fmt/core.h>
#include <unicode/usprep.h>
#include <unicode/ustring.h>

#include "catalog/cryptography.h"

namespace sw {
namespace {

constexpr std::string_view kVerifierPrefix = "SCRAM-SHA-256$";

// Runs one of ICU's conversions, first to learn the size of its result and then to get it.
template <typename Text, typename Convert>
std::optional<Text> converted_by(Convert convert) {
  UErrorCode status = U_ZERO_ERROR;
  const std::int32_t size = convert(nullptr, 0, &status);
  if (status != U_BUFFER_OVERFLOW_ERROR) return std::nullopt;
  Text text(size, 0);
  status = U_ZERO_ERROR;
  convert(text.data(), size, &status);
  if (U_FAILURE(status)) return std::nullopt;
  return text;
}

// RFC 4013. Nullopt for a password that it forbids, or leaves empty.
std::optional<std::string> sasl_prepared(std::string_view password) {
  UErrorCode opening = U_ZERO_ERROR;
  const std::unique_ptr<UStringPrepProfile, decltype(&usprep_close)> profile(
      usprep_openByType(USPREP_RFC4013_SASLPREP, &opening), usprep_close);
  if (U_FAILURE(opening)) throw std::bad_alloc();

  const auto size_of = [](const auto& text) { return static_cast<std::int32_t>(text.size()); };
  const auto wide = converted_by<std::u16string>([&](UChar* out, int room, UErrorCode* status) {
    std::int32_t size = 0;
    u_strFromUTF8(out, room, &size, password.data(), size_of(password), status);
    return size;
  });
  if (!wide) return std::nullopt;
  const auto mapped = converted_by<std::u16string>([&](UChar* out, int room, UErrorCode* status) {
    return usprep_prepare(profile.get(), wide->data(), size_of(*wide), out, room, USPREP_DEFAULT,
                          nullptr, status);
  });
  if (!mapped) return std::nullopt;
  return converted_by<std::string>([&](char* out, int room, UErrorCode* status) {
    std::int32_t size = 0;
    u_strToUTF8(out, room, &size, mapped->data(), size_of(*mapped), status);
    return size;
  });
}

ScramVerifier derive_verifier(std::string_view password, std::string salt, int iterations) {
  // Clients use a password as it is if it cannot be prepared.
  const std::string prepared = sasl_prepared(password).value_or(std::string(password));
  const std::string salted = pbkdf2_sha256(prepared, salt, iterations);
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
