// Makes a client prove that it knows a role's password. Thread-safe.
//
// A role that does not exist, has no password or has an expired one goes through the same exchange
// and gets the same error, so that a stranger cannot learn which roles there are.
#pragma once

#include <string>
#include <string_view>

namespace sw {

class Database;
class Wire;

class PasswordCheck {
 public:
  explicit PasswordCheck(Database& database);

  // Holds the exchange, up to but not including AuthenticationOk. Throws 28P01 to refuse.
  // `channel_binding` is as ScramExchange takes it.
  void run(Wire& wire, std::string_view user, std::string channel_binding) const;

 private:
  Database& database_;
  // From which the salts of missing passwords are made. It is kept in the folder, because a salt
  // that changed with each start would give them away.
  std::string decoy_seed_;
};

}  // namespace sw
