// What is stored in place of a password: enough to check a SCRAM-SHA-256 login (RFC 5802 and 7677),
// and too little to make one. Its text is PostgreSQL's, so verifiers can move between the two.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sw {

struct ScramVerifier {
  static constexpr int kDefaultIterations = 4096;
  static constexpr std::size_t kSaltBytes = 16;
  static constexpr std::size_t kKeyBytes = 32;

  int iterations = kDefaultIterations;
  std::string salt;
  std::string stored_key;
  std::string server_key;

  bool is_made_from(std::string_view password) const;
};

// "SCRAM-SHA-256$<iterations>:<salt>$<stored key>:<server key>", with a new random salt.
std::string make_scram_verifier(std::string_view password);
// Nullopt if the text is anything else, such as a plain password.
std::optional<ScramVerifier> parse_scram_verifier(std::string_view text);

}  // namespace sw
