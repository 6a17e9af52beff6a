// Speaks the protocol with one client that has been let in, on behalf of its session.
//
// An error in a step of the extended protocol discards the client's messages up to its next Sync.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/session.h"
#include "server/copy_channel.h"
#include "server/net/doorbell.h"
#include "server/wire/wire.h"

namespace sw {

class Connection : private Client {
 public:
  Connection(Database& database, Wire& wire, const SessionOptions& options);
  ~Connection() override;

  // Returns when the client says goodbye. Throws what ends the connection otherwise.
  void serve();

 private:
  void handle(const Message& message);
  void dispatch(const Message& message);
  void handle_query(MessageReader& in);
  void handle_parse(MessageReader& in);
  void handle_bind(MessageReader& in);
  void handle_describe(MessageReader& in);
  void handle_execute(MessageReader& in);
  void handle_close(MessageReader& in);

  void convert_arguments(std::string_view statement);
  void follow_client_encoding();

  void acknowledge(char type);
  void report_failure(const Diagnostic& diagnostic);
  void report_changed_settings();
  void report_ready();
  void limit_idle_time(TransactionStatus status);
  void send_notifications();
  void relay_notifications_while_idle();

  void notice(Severity severity, const Diagnostic& diagnostic) override;
  void begin_rows(ResultShape shape) override;
  void add_row(Row row) override;
  void complete(std::string_view tag) override;
  CopyStream* copy_stream() override { return &copy_; }
  void hang_up() override { wire_.link().stop_receiving(); }
  void wake_for_notification() override { doorbell_.ring(); }

  Database& database_;
  Wire& wire_;
  CopyChannel copy_;
  Doorbell doorbell_;

  bool is_in_simple_query_ = false;
  bool is_skipping_to_sync_ = false;
  ResultShape shape_;
  FormatContext format_;

  // What the client was last told, by position in all_settings().
  std::vector<std::optional<std::string>> reported_values_;
  std::uint64_t reported_version_ = 0;

  // Reused from message to message.
  std::vector<Oid> parameter_types_;
  std::vector<std::optional<Bytes>> arguments_;
  std::vector<WireFormat> argument_formats_;
  std::vector<WireFormat> result_formats_;
  // The query and the arguments in UTF-8, if they came in another encoding.
  std::string converted_query_;
  std::vector<std::string> converted_arguments_;

  // Last, because other threads reach this object through it.
  Session session_;
};

}  // namespace sw
