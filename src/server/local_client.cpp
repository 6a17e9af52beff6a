#include "server/local_client.h"

#include "catalog/entries/catalog_object.h"
#include "server/net/folder_socket.h"
#include "server/wire/message_types.h"
#include "server/wire/wire.h"

namespace sw {
namespace {

void send_startup_packet(Wire& wire) {
  std::string packet;
  MessageWriter message(packet, /*type=*/0);
  message.int32(kProtocolVersion).string("user").string(kSuperuserName);
  message.string("client_encoding").string("UTF8");
  // A limit that was meant for applications must not cut a backup short.
  message.string("statement_timeout").string("0").byte('\0').finish();
  wire.send_untyped(Bytes(packet).substr(1));
}

SqlError read_server_error(MessageReader in) {
  Diagnostic fields{.state = SqlState::kInternalError};
  for (char code = in.byte(); code != '\0'; code = in.byte()) {
    const std::string_view value = in.string();
    if (code == 'C' && value.size() == 5)
      fields.state = static_cast<SqlState>(pack_sql_state(value));
    if (code == 'M') fields.message = value;
    if (code == 'D') fields.detail = value;
    if (code == 'H') fields.hint = value;
  }
  return SqlError(fields.state, fields.message).detail(fields.detail).hint(fields.hint);
}

void await_ready(Wire& wire) {
  wire.flush();
  for (Message reply = wire.read(); reply.type != to_client::kReadyForQuery; reply = wire.read()) {
    MessageReader in(reply.body());
    if (reply.type == to_client::kErrorResponse) throw read_server_error(in);
    if (reply.type == to_client::kAuthentication &&
        in.int32() != static_cast<int>(AuthenticationStep::kOk)) {
      throw SqlError(SqlState::kInvalidAuthorizationSpecification, "the server asks for a password")
          .hint("Run this as the user who owns the data folder.");
    }
  }
}

}  // namespace

void execute_on_server(const std::string& directory, std::string_view sql) {
  Socket socket = connect_to_folder(directory);
  Wire wire(socket);
  send_startup_packet(wire);
  await_ready(wire);
  wire.begin(from_client::kQuery).string(sql).finish();
  await_ready(wire);
}

}  // namespace sw
