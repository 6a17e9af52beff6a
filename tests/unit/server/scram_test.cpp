#include <string>
#include <string_view>
#include <utility>

#include <gtest/gtest.h>

#include "catalog/cryptography.h"
#include "server/access/scram_exchange.h"
#include "support/sql_state_of.h"

namespace sw {
namespace {

// The example of RFC 7677, whose password is "pencil".
constexpr const char* kExampleFirst = "n,,n=user,r=rOprNGfwEbeRWgbNEkqO";
constexpr const char* kExampleServerNonce = "%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0";
constexpr const char* kExampleFinal =
    "c=biws,r=rOprNGfwEbeRWgbNEkqO%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0,"
    "p=dHzbZapWIk4jUhN+Ute9ytag9zjfMHgsqmmiz7AndVQ=";

ScramExchange example_exchange(std::string_view password, std::string channel_binding = "") {
  ScramVerifier verifier{.salt = from_base64("W22ZaJ0SNY7soEsUEjb6gQ==").value()};
  const std::string salted = pbkdf2_sha256(password, verifier.salt, verifier.iterations);
  verifier.stored_key = sha256_digest(hmac_sha256(salted, "Client Key"));
  verifier.server_key = hmac_sha256(salted, "Server Key");
  return {verifier, kExampleServerNonce, std::move(channel_binding)};
}

TEST(Scram, FollowsTheStandardsExample) {
  ScramExchange exchange = example_exchange("pencil");
  EXPECT_EQ(
      exchange.challenge("SCRAM-SHA-256", kExampleFirst),
      "r=rOprNGfwEbeRWgbNEkqO%hvYDpWUa2RaTCAfuxFIlj)hNlF$k0,s=W22ZaJ0SNY7soEsUEjb6gQ==,i=4096");
  EXPECT_EQ(exchange.verify(kExampleFinal), "v=6rriTRBi23WpRR/wtup+mMhUZUn/dB5nLTJRsjl95G4=");
}

TEST(Scram, RefusesAnotherPassword) {
  ScramExchange exchange = example_exchange("pen");
  exchange.challenge("SCRAM-SHA-256", kExampleFirst);
  EXPECT_EQ(exchange.verify(kExampleFinal), std::nullopt);
}

TEST(Scram, RefusesEveryDamagedFinalMessage) {
  ScramExchange exchange = example_exchange("pencil");
  exchange.challenge("SCRAM-SHA-256", kExampleFirst);
  const std::string whole = kExampleFinal;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, i)}) {
      bool is_accepted = false;
      test::sql_state_of([&] { is_accepted = exchange.verify(damaged).has_value(); });
      EXPECT_FALSE(is_accepted) << damaged;
    }
  }
}

TEST(Scram, NoticesThatItsOfferToBindWasRemoved) {
  const auto verdict = [](const char* binding) {
    return test::sql_state_of(
        [&] { example_exchange("pencil", binding).challenge("SCRAM-SHA-256", "y,,n=,r=abc"); });
  };
  EXPECT_EQ(verdict("hash"), "28000");
  EXPECT_EQ(verdict(""), "no error");
}

TEST(Scram, RefusesALoginThatIsBoundToAnotherCertificate) {
  ScramExchange exchange = example_exchange("pencil", "ours");
  exchange.challenge("SCRAM-SHA-256-PLUS", "p=tls-server-end-point,,n=,r=abc");
  const std::string answer = "c=" + to_base64("p=tls-server-end-point,,theirs") + ",r=abc";
  EXPECT_EQ(test::sql_state_of([&] { exchange.verify(answer); }), "28000");
}

TEST(Scram, ReadsOnlyWholeVerifiers) {
  const std::string text = make_scram_verifier("pencil");
  EXPECT_TRUE(parse_scram_verifier(text).value().is_made_from("pencil"));
  EXPECT_FALSE(parse_scram_verifier(text).value().is_made_from("pen"));
  EXPECT_NE(make_scram_verifier("pencil"), text);
  for (std::size_t size = 0; size < text.size(); ++size) {
    EXPECT_FALSE(parse_scram_verifier(text.substr(0, size))) << size;
  }
}

}  // namespace
}  // namespace sw
