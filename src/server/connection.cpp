#include "server/connection.h"

#include <algorithm>
#include <new>

#include "base/clock.h"
#include "base/shortage.h"
#include "engine/database.h"
#include "engine/settings/session_settings.h"
#include "server/failure.h"
#include "server/wire/message_types.h"
#include "server/wire/replies.h"
#include "server/wire/transcoding.h"
#include "types/domain_type.h"

namespace sw {
namespace {

constexpr SqlState kIdleInTransactionSessionTimeout = sql_state("25P03");

constexpr auto kIdleSessionTimeout = static_cast<SqlState>(pack_sql_state("57P05"));

bool ends_session(SqlState state) {
  return state == SqlState::kAdminShutdown || state == SqlState::kTransactionTimeout;
}

// What Describe and Close refer to.
struct MessageTarget {
  bool is_portal;
  std::string_view name;
};

MessageTarget read_target(MessageReader& in) {
  const char kind = in.byte();
  if (kind != 'S' && kind != 'P') {
    throw SqlError(SqlState::kProtocolViolation,
                   fmt::format("invalid message subtype {}", static_cast<int>(kind)));
  }
  const MessageTarget target{kind == 'P', in.string()};
  in.expect_end();
  return target;
}

void read_formats(MessageReader& in, std::vector<WireFormat>& formats) {
  formats.clear();
  for (std::size_t count = in.uint16(); count > 0; --count) {
    const std::uint16_t code = in.uint16();
    if (code > 1) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     fmt::format("unsupported format code: {}", code));
    }
    formats.push_back(static_cast<WireFormat>(code));
  }
}

// Whether ReadyForQuery answers it, be it after an error.
bool ends_exchange(char type) {
  return type == from_client::kQuery || type == from_client::kSync ||
         type == from_client::kFunctionCall;
}

bool is_part_of_copy(char type) {
  return type == from_client::kCopyData || type == from_client::kCopyDone ||
         type == from_client::kCopyFail;
}

}  // namespace

Connection::Connection(Database& database, Wire& wire, const SessionOptions& options)
    : database_(database),
      wire_(wire),
      copy_(wire),
      reported_values_(all_settings().size()),
      session_(database, *this, options) {
  wire_.link().watch(&session_.interrupt());
}

Connection::~Connection() { wire_.link().watch(nullptr); }

void Connection::serve() {
  report_changed_settings();
  const CancelKey key = session_.cancel_key();
  wire_.begin(to_client::kBackendKeyData).int32(key.pid).int32(key.secret).finish();
  report_ready();

  while (true) {
    const Message message = wire_.read();
    wire_.link().clear_deadline();
    if (message.type == from_client::kTerminate) return;
    if (message.type == from_client::kSync) is_skipping_to_sync_ = false;
    if (!is_skipping_to_sync_) handle(message);
  }
}

void Connection::handle(const Message& message) {
  try {
    dispatch(message);
  } catch (const std::exception& error) {
    const Diagnostic diagnostic = diagnose(error);
    if (wire_.link().is_broken() || ends_session(diagnostic.state)) throw;
    report_failure(diagnostic);
    is_skipping_to_sync_ = !ends_exchange(message.type);
  }

  if (ends_exchange(message.type)) {
    report_ready();
  } else if (is_skipping_to_sync_) {
    // A Flush that the client is waiting on would be discarded.
    wire_.flush();
  } else {
    wire_.flush_if_full(Cancellable::kNo);
  }
}

void Connection::dispatch(const Message& message) {
  // The rest of a COPY that has failed.
  if (is_part_of_copy(message.type)) return;
  MessageReader in(message.body());
  is_in_simple_query_ = message.type == from_client::kQuery;
  switch (message.type) {
    case from_client::kQuery:
      return handle_query(in);
    case from_client::kParse:
      return handle_parse(in);
    case from_client::kBind:
      return handle_bind(in);
    case from_client::kDescribe:
      return handle_describe(in);
    case from_client::kExecute:
      return handle_execute(in);
    case from_client::kClose:
      return handle_close(in);
    case from_client::kSync:
      return session_.sync();
    case from_client::kFlush:
      return wire_.flush();
    case from_client::kFunctionCall:
      throw unsupported("the fast-path function call");
    default:
      wire_.link().fail(SqlError(SqlState::kProtocolViolation,
                                 fmt::format("invalid frontend message type {}",
                                             static_cast<unsigned char>(message.type))));
  }
}

void Connection::handle_query(MessageReader& in) {
  const std::string_view text = in.string(wire_.encoding(), converted_query_);
  in.expect_end();
  session_.execute(text);
}

void Connection::handle_parse(MessageReader& in) {
  const std::string_view name = in.string();
  const std::string_view text = in.string(wire_.encoding(), converted_query_);
  parameter_types_.clear();
  for (std::size_t count = in.uint16(); count > 0; --count) parameter_types_.push_back(in.uint32());
  in.expect_end();

  session_.prepare(name, text, parameter_types_);
  acknowledge(to_client::kParseComplete);
}

void Connection::handle_bind(MessageReader& in) {
  const std::string_view portal = in.string();
  const std::string_view statement = in.string();
  read_formats(in, argument_formats_);
  arguments_.clear();
  for (std::size_t count = in.uint16(); count > 0; --count) {
    const std::int32_t size = in.int32();
    arguments_.push_back(size == -1 ? std::nullopt : std::optional(in.bytes(size)));
  }
  read_formats(in, result_formats_);
  in.expect_end();

  if (wire_.encoding() != Encoding::kUtf8) convert_arguments(statement);
  session_.bind({portal, statement, arguments_, argument_formats_, result_formats_});
  acknowledge(to_client::kBindComplete);
}

void Connection::handle_describe(MessageReader& in) {
  const MessageTarget target = read_target(in);
  if (target.is_portal) {
    send_row_description(wire_, session_.describe_portal(target.name));
    return;
  }
  const StatementShape shape = session_.describe_statement(target.name);
  send_parameter_description(wire_, shape.parameter_types);
  send_row_description(wire_, shape.result);
}

void Connection::handle_execute(MessageReader& in) {
  const std::string_view portal = in.string();
  const std::int32_t max_rows = std::max(in.int32(), 0);
  in.expect_end();
  if (!session_.run_portal(portal, max_rows)) acknowledge(to_client::kPortalSuspended);
}

void Connection::handle_close(MessageReader& in) {
  const MessageTarget target = read_target(in);
  if (target.is_portal) {
    session_.close_portal(target.name);
  } else {
    session_.close_statement(target.name);
  }
  acknowledge(to_client::kCloseComplete);
}

void Connection::convert_arguments(std::string_view statement) {
  const StatementShape shape = session_.describe_statement(statement);
  // The session refuses counts that do not agree.
  const std::size_t count = arguments_.size();
  if (shape.parameter_types.size() != count) return;
  if (argument_formats_.size() > 1 && argument_formats_.size() != count) return;

  converted_arguments_.assign(count, {});
  for (std::size_t i = 0; i < count; ++i) {
    std::optional<Bytes>& argument = arguments_[i];
    if (!argument || !is_sent_as_text(*column_type_of(*shape.parameter_types[i]).type,
                                      format_at(argument_formats_, i)))
      continue;
    convert_to_utf8(wire_.encoding(), *argument, converted_arguments_[i]);
    argument = converted_arguments_[i];
  }
}

void Connection::follow_client_encoding() {
  wire_.set_encoding(session_.settings().values().client_encoding);
}

void Connection::acknowledge(char type) {
  wire_.insist([&] { wire_.begin(type).finish(); });
}

void Connection::report_failure(const Diagnostic& diagnostic) {
  try {
    send_error(wire_, diagnostic, session_.error_source());
    session_.fail();
  } catch (const std::bad_alloc& error) {
    // The error may quote a large value. This one is short, and the rollback frees memory for it.
    session_.fail();
    wire_.insist([&] { send_error(wire_, diagnose(error), {}); });
  }
  if (!concerns_operator(diagnostic.state)) return;
  despite_shortage([&] { database_.log(Severity::kError, diagnostic); });
}

void Connection::report_changed_settings() {
  const SessionSettings& current = session_.settings();
  if (current.version() == reported_version_) return;
  follow_client_encoding();

  const std::span<const Setting> settings = all_settings();
  for (std::size_t i = 0; i < settings.size(); ++i) {
    if (!settings[i].is_reported) continue;
    std::string value = settings[i].show(current.values());
    if (value == reported_values_[i]) continue;
    wire_.begin(to_client::kParameterStatus).string(settings[i].name).string(value).finish();
    reported_values_[i] = std::move(value);
  }
  reported_version_ = current.version();
}

void Connection::report_ready() {
  wire_.insist([&] { report_changed_settings(); });
  const TransactionStatus status = session_.go_idle();
  const bool is_relaying = status == TransactionStatus::kIdle && session_.is_listening();
  if (is_relaying) send_notifications();
  wire_.insist(
      [&] { wire_.begin(to_client::kReadyForQuery).byte(static_cast<char>(status)).finish(); });
  wire_.flush();
  limit_idle_time(status);
  if (is_relaying) relay_notifications_while_idle();
}

void Connection::send_notifications() {
  // Before the look at the queue, so that whatever comes after the look rings.
  doorbell_.install();
  // Only those that are there now, or a steady flow would keep the client from being heard.
  for (std::size_t count = session_.notification_count(); count > 0; --count) {
    const Notification notification = session_.take_notification();
    wire_.insist([&] { send_notification(wire_, notification); });
    wire_.flush_if_full(Cancellable::kNo);
  }
  // Those that came meanwhile found the queue in use, and did not ring.
  if (session_.notification_count() > 0) doorbell_.ring();
}

void Connection::relay_notifications_while_idle() {
  while (!wire_.has_unread_input() && !wire_.link().await_input(doorbell_)) {
    send_notifications();
    wire_.flush();
  }
}

void Connection::limit_idle_time(TransactionStatus status) {
  const SettingValues& settings = session_.settings().values();
  if (status == TransactionStatus::kIdle) {
    if (settings.idle_session_timeout_ms == 0) return;
    wire_.link().set_deadline(
        monotonic_ms() + settings.idle_session_timeout_ms,
        {kIdleSessionTimeout, "terminating connection due to idle-session timeout"});
  } else if (settings.idle_in_transaction_session_timeout_ms != 0) {
    wire_.link().set_deadline(monotonic_ms() + settings.idle_in_transaction_session_timeout_ms,
                              {kIdleInTransactionSessionTimeout,
                               "terminating connection due to idle-in-transaction timeout"});
  }
}

void Connection::notice(Severity severity, const Diagnostic& diagnostic) {
  send_notice(wire_, severity, diagnostic, session_.error_source());
  wire_.flush_if_full(Cancellable::kNo);
}

void Connection::begin_rows(ResultShape shape) {
  shape_ = shape;
  format_ = session_.format();
  if (is_in_simple_query_) send_row_description(wire_, shape);
}

void Connection::add_row(Row row) {
  send_data_row(wire_, shape_, row, format_);
  wire_.flush_if_full(Cancellable::kYes);
}

void Connection::complete(std::string_view tag) {
  follow_client_encoding();
  if (tag.empty()) {
    acknowledge(to_client::kEmptyQueryResponse);
  } else {
    // The statement may have committed, and must not then be said to have failed.
    wire_.insist([&] { wire_.begin(to_client::kCommandComplete).string(tag).finish(); });
  }
}

}  // namespace sw
