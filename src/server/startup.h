// The first packets of a connection, in which the client says what it has come for.
#pragma once

#include <variant>

#include "engine/session.h"
#include "server/wire/wire.h"

namespace sw {

// Either to open a session, or to cancel the statement of another.
using StartupRequest = std::variant<SessionOptions, CancelKey>;

// Starts TLS along the way if the client asks and `tls` is not null, and declines newer protocols.
StartupRequest read_startup_request(Wire& wire, const TlsIdentity* tls);

}  // namespace sw
