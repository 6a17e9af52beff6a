#include "server/access/password_check.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/clock.h"
#include "catalog/catalog.h"
#include "catalog/cryptography.h"
#include "catalog/entries/role_entry.h"
#include "engine/database.h"
#include "io/durability.h"
#include "server/access/scram_exchange.h"
#include "server/wire/message_types.h"
#include "server/wire/wire.h"
#include "types/datetime/calendar.h"

namespace sw {
namespace {

constexpr SqlState kInvalidPassword = sql_state("28P01");

constexpr std::size_t kNonceBytes = 18;

std::string load_decoy_seed(const Database& database) {
  const std::string name = "salt_seed";
  const std::string path = database.directory() + "/" + name;
  if (!database.files().exists(path)) {
    replace_file(database.files(), database.directory(), name,
                 secure_random_bytes(ScramVerifier::kKeyBytes));
  }
  return read_file(database.files(), path);
}

// No known password leads to its keys.
ScramVerifier decoy_verifier(Bytes seed, std::string_view user) {
  return {.salt = hmac_sha256(seed, user).substr(0, ScramVerifier::kSaltBytes),
          .stored_key = std::string(ScramVerifier::kKeyBytes, '\0'),
          .server_key = std::string(ScramVerifier::kKeyBytes, '\0')};
}

// Why no password will do for this role, for the log alone. Nullopt if one will.
std::optional<std::string> obstacle_to_login(const RolePtr& role) {
  if (role == nullptr) return "The role does not exist.";
  if (role->verifier.empty()) return "The role has no password.";
  if (role->valid_until && *role->valid_until < timestamp_from_unix_us(wall_clock_us())) {
    return "The role's password has expired.";
  }
  return std::nullopt;
}

void send_sasl_step(Wire& wire, AuthenticationStep step, Bytes data) {
  wire.begin(to_client::kAuthentication).int32(static_cast<int>(step)).bytes(data).finish();
}

MessageReader read_sasl_response(Wire& wire) {
  wire.flush();
  const Message message = wire.read(Wire::kMaxSmallMessageBytes);
  if (message.type != from_client::kSaslResponse) {
    throw SqlError(SqlState::kProtocolViolation,
                   fmt::format("expected SASL response, got message type {}",
                               static_cast<unsigned char>(message.type)));
  }
  return MessageReader(message.body());
}

// Returns the server's proof, or nullopt if the client's is wrong.
std::optional<std::string> hold_exchange(Wire& wire, ScramExchange& exchange) {
  std::string offer;
  for (const std::string_view mechanism : exchange.mechanisms()) offer.append(mechanism) += '\0';
  send_sasl_step(wire, AuthenticationStep::kSasl, offer + '\0');

  MessageReader first = read_sasl_response(wire);
  const std::string_view mechanism = first.string();
  const Bytes client_first = first.bytes(first.uint32());
  first.expect_end();
  send_sasl_step(wire, AuthenticationStep::kSaslContinue,
                 exchange.challenge(mechanism, client_first));

  return exchange.verify(read_sasl_response(wire).rest());
}

}  // namespace

PasswordCheck::PasswordCheck(Database& database)
    : database_(database), decoy_seed_(load_decoy_seed(database)) {}

void PasswordCheck::run(Wire& wire, std::string_view user, std::string channel_binding) const {
  const RolePtr role = database_.catalog().current()->find_role(user);
  ScramExchange exchange(parse_scram_verifier(role == nullptr ? "" : role->verifier)
                             .value_or(decoy_verifier(decoy_seed_, user)),
                         to_base64(secure_random_bytes(kNonceBytes)), std::move(channel_binding));
  const std::optional<std::string> proof = hold_exchange(wire, exchange);
  const std::optional<std::string> obstacle = obstacle_to_login(role);
  if (proof && !obstacle) return send_sasl_step(wire, AuthenticationStep::kSaslFinal, *proof);

  // A stranger chose the name, and must not be able to forge lines of the log with it.
  std::string name(user);
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, '?');
  const std::string message = fmt::format("password authentication failed for user \"{}\"", name);
  database_.log(Severity::kLog,
                {.message = message, .detail = obstacle.value_or("The password does not match.")});
  throw SqlError(kInvalidPassword, message);
}

}  // namespace sw
