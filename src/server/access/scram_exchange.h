// The server's side of one SCRAM-SHA-256 login (RFC 5802 and 7677), as text in and text out.
// Messages that break its grammar throw 08P01.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/scram_verifier.h"

namespace sw {

class ScramExchange {
 public:
  // `nonce` is random, printable and has no comma. `channel_binding` is the hash of the server's
  // certificate, or empty if the connection cannot be bound.
  ScramExchange(ScramVerifier verifier, std::string nonce, std::string channel_binding);

  // The preferred one first.
  std::vector<std::string_view> mechanisms() const;

  // Answers the client's first message. Throws 28000 if the client was kept from binding.
  std::string challenge(std::string_view mechanism, std::string_view client_first);
  // Answers its final one with the server's own proof. Nullopt if the password is wrong.
  std::optional<std::string> verify(std::string_view client_final) const;

 private:
  void check_binding_choice(std::string_view mechanism, std::string_view flag) const;

  ScramVerifier verifier_;
  std::string nonce_;
  std::string channel_binding_;
  // What the client's final message must repeat of its first, and of the channel.
  std::string expected_binding_;
  // The messages so far, which both proofs sign.
  std::string transcript_;
};

}  // namespace sw
