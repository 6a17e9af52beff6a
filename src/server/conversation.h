// All that passes between the server and one client, from its first byte to its last.
#pragma once

#include "base/function_ref.h"
#include "server/net/socket.h"

namespace sw {

class Database;
class PasswordCheck;
class TlsIdentity;

// The terms on which one client is let in.
struct EntryTerms {
  Peer peer;
  // Null to believe the client.
  const PasswordCheck* passwords = nullptr;
  // Null to decline encryption.
  const TlsIdentity* tls = nullptr;
  // Of all but a request to cancel, which libpq sends unencrypted.
  bool requires_tls = false;
};

// Calls `admit` once the client has proved who it is, and goes on only if that returns true.
// Whatever goes wrong is reported to the client.
void converse(Database& database, Transport& transport, const EntryTerms& terms,
              FunctionRef<bool()> admit) noexcept;

}  // namespace sw
