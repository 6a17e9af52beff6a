#include <gtest/gtest.h>

#include "server/failure.h"
#include "server/server.h"
#include "support/sql_state_of.h"

namespace sw {
namespace {

// Judges the address by its spelling; nothing is opened.
std::string verdict_on(const std::string& address) {
  return test::sql_state_of(
      [&] { check_server_options({.address = address, .authentication = AuthMethod::kTrust}); });
}

TEST(Listen, TrustIsAllowedOnLoopback) {
  for (const char* address : {"localhost", "127.0.0.1", "127.8.9.10", "::1"}) {
    EXPECT_EQ(verdict_on(address), "no error") << address;
  }
}

TEST(Listen, TrustIsRefusedElsewhere) {
  for (const char* address : {"0.0.0.0", "::", "192.0.2.1", "2001:db8::1"}) {
    EXPECT_EQ(verdict_on(address), "F0000") << address;
  }
}

TEST(Listen, PasswordsAreAllowedAnywhere) {
  EXPECT_EQ(test::sql_state_of([] { check_server_options({.address = "0.0.0.0"}); }), "no error");
}

TEST(Listen, NamesAreNotResolved) { EXPECT_EQ(verdict_on("127.0.0.1.invalid"), "22023"); }

TEST(Failure, ForeignExceptionsGetASqlState) {
  EXPECT_EQ(diagnose(std::bad_alloc()).state, SqlState::kOutOfMemory);
  EXPECT_EQ(diagnose(std::runtime_error("odd")).state, SqlState::kInternalError);
  EXPECT_EQ(diagnose(unsupported("this")).state, SqlState::kFeatureNotSupported);
}

}  // namespace
}  // namespace sw
