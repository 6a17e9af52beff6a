#include "engine/access/password_redaction.h"

#include <gtest/gtest.h>

namespace sw {
namespace {

TEST(PasswordRedaction, CutsWhereAPasswordMayBegin) {
  EXPECT_EQ(without_passwords("CREATE ROLE ana LOGIN PASSWORD 'x'; SELECT 1"),
            "CREATE ROLE ana LOGIN PASSWORD <redacted>");
  EXPECT_EQ(without_passwords("alter/* x */user ana password\n$a$x"),
            "alter/* x */user ana password <redacted>");
}

TEST(PasswordRedaction, LeavesOtherUsesOfTheWord) {
  for (const char* text :
       {"SELECT password FROM users", "CREATE TABLE t (role text, password text)",
        "SET password_encryption = 'scram-sha-256'", "CREATE ROLE passwords", "password"}) {
    EXPECT_EQ(without_passwords(text), text);
  }
}

}  // namespace
}  // namespace sw
