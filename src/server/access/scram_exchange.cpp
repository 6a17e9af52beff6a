#include "server/access/scram_exchange.h"

#include <algorithm>
#include <utility>

#include "base/sql_error.h"
#include "catalog/cryptography.h"

namespace sw {
namespace {

constexpr std::string_view kPlainScram = "SCRAM-SHA-256";
constexpr std::string_view kBoundScram = "SCRAM-SHA-256-PLUS";

SqlError malformed_scram(std::string detail) {
  return SqlError(SqlState::kProtocolViolation, "malformed SCRAM message")
      .detail(std::move(detail));
}

// Removes a field and the comma after it.
std::string_view take_scram_field(std::string_view& message) {
  const std::string_view field = message.substr(0, message.find(','));
  message.remove_prefix(std::min(field.size() + 1, message.size()));
  return field;
}

// The value of a field such as "r=value".
std::string_view take_scram_attribute(std::string_view& message, char name) {
  const std::string_view field = take_scram_field(message);
  if (field.size() < 2 || field[0] != name || field[1] != '=') {
    throw malformed_scram(fmt::format("Expected attribute \"{}\".", name));
  }
  return field.substr(2);
}

}  // namespace

ScramExchange::ScramExchange(ScramVerifier verifier, std::string nonce, std::string channel_binding)
    : verifier_(std::move(verifier)),
      nonce_(std::move(nonce)),
      channel_binding_(std::move(channel_binding)) {}

std::vector<std::string_view> ScramExchange::mechanisms() const {
  if (channel_binding_.empty()) return {kPlainScram};
  return {kBoundScram, kPlainScram};
}

void ScramExchange::check_binding_choice(std::string_view mechanism, std::string_view flag) const {
  if (std::ranges::count(mechanisms(), mechanism) == 0) {
    throw SqlError(SqlState::kProtocolViolation,
                   "client selected an invalid SASL authentication mechanism");
  }
  const bool suits_mechanism =
      mechanism == kBoundScram ? flag == "p=tls-server-end-point" : flag == "n" || flag == "y";
  if (!suits_mechanism) throw malformed_scram("The channel binding does not suit the mechanism.");

  // "y" says that the client can bind but saw no offer, so someone has removed ours.
  if (flag == "y" && !channel_binding_.empty()) {
    throw SqlError(SqlState::kInvalidAuthorizationSpecification,
                   "SCRAM channel binding negotiation error");
  }
}

std::string ScramExchange::challenge(std::string_view mechanism, std::string_view client_first) {
  std::string_view rest = client_first;
  const std::string_view flag = take_scram_field(rest);
  check_binding_choice(mechanism, flag);
  if (!take_scram_field(rest).empty()) throw unsupported("a SCRAM authorization identity");
  expected_binding_ = fmt::format("{},,{}", flag, mechanism == kBoundScram ? channel_binding_ : "");

  const std::string_view bare = rest;
  // The user is the one that the start-up packet named.
  take_scram_attribute(rest, 'n');
  const std::string_view client_nonce = take_scram_attribute(rest, 'r');
  const auto is_printable = [](char c) { return c > ' ' && c <= '~'; };
  if (client_nonce.empty() || !std::ranges::all_of(client_nonce, is_printable)) {
    throw malformed_scram("The nonce must be printable.");
  }
  nonce_.insert(0, client_nonce);

  std::string answer =
      fmt::format("r={},s={},i={}", nonce_, to_base64(verifier_.salt), verifier_.iterations);
  transcript_ = fmt::format("{},{}", bare, answer);
  return answer;
}

std::optional<std::string> ScramExchange::verify(std::string_view client_final) const {
  std::string_view rest = client_final;
  if (from_base64(take_scram_attribute(rest, 'c')) != expected_binding_) {
    throw SqlError(SqlState::kInvalidAuthorizationSpecification,
                   "SCRAM channel binding check failed");
  }
  if (take_scram_attribute(rest, 'r') != nonce_) throw malformed_scram("The nonce does not match.");

  const std::size_t last_comma = client_final.rfind(',');
  rest = client_final.substr(last_comma + 1);
  std::string client_key = from_base64(take_scram_attribute(rest, 'p')).value_or("");
  if (client_key.size() != ScramVerifier::kKeyBytes)
    throw malformed_scram("The proof is malformed.");

  // The proof is the client's key, masked by a signature that we can make too.
  const std::string signed_text =
      fmt::format("{},{}", transcript_, client_final.substr(0, last_comma));
  const std::string mask = hmac_sha256(verifier_.stored_key, signed_text);
  for (std::size_t i = 0; i < client_key.size(); ++i) client_key[i] ^= mask[i];

  if (!secrets_match(sha256_digest(client_key), verifier_.stored_key)) return std::nullopt;
  return "v=" + to_base64(hmac_sha256(verifier_.server_key, signed_text));
}

}  // namespace sw
