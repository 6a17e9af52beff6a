#include "server/conversation.h"

#include "base/clock.h"
#include "base/shortage.h"
#include "engine/database.h"
#include "engine/session_registry.h"
#include "server/access/password_check.h"
#include "server/connection.h"
#include "server/failure.h"
#include "server/startup.h"
#include "server/wire/message_types.h"
#include "server/wire/replies.h"

namespace sw {
namespace {

void start_and_serve(Database& database, Wire& wire, const EntryTerms& terms,
                     FunctionRef<bool()> admit) {
  Link& link = wire.link();
  link.set_deadline(monotonic_ms() + database.settings().authentication_timeout_ms,
                    {SqlState::kQueryCanceled, "canceling authentication due to timeout"});
  StartupRequest request = read_startup_request(wire, terms.tls);
  if (const auto* key = std::get_if<CancelKey>(&request)) {
    database.sessions().cancel(*key);
    return;
  }

  if (terms.requires_tls && !link.is_encrypted()) {
    throw SqlError(SqlState::kInvalidAuthorizationSpecification, "this server requires TLS")
        .hint("Connect with sslmode=require, or start the server with --tls optional.");
  }

  auto& options = std::get<SessionOptions>(request);
  if (terms.passwords != nullptr) {
    terms.passwords->run(wire, options.user,
                         link.is_encrypted() ? terms.tls->channel_binding() : "");
  }
  if (!admit()) return;
  link.clear_deadline();
  wire.begin(to_client::kAuthentication).int32(static_cast<int>(AuthenticationStep::kOk)).finish();

  options.is_served = true;
  options.client_address = terms.peer.address;
  options.client_port = terms.peer.port;
  Connection(database, wire, options).serve();
}

}  // namespace

void converse(Database& database, Transport& transport, const EntryTerms& terms,
              FunctionRef<bool()> admit) noexcept {
  Wire wire(transport);
  try {
    start_and_serve(database, wire, terms, admit);
  } catch (const std::exception& error) {
    despite_shortage([&] {
      const Diagnostic diagnostic = diagnose(error);
      if (concerns_operator(diagnostic.state)) database.log(Severity::kError, diagnostic);
      if (diagnostic.state != SqlState::kConnectionFailure) send_fatal(wire, diagnostic);
    });
  }
}

}  // namespace sw
