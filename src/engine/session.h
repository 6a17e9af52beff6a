// One client's conversation with a database. For one thread at a time.
//
// Statements run in an implicit transaction unless BEGIN has opened a block. execute() commits it
// at the end of its text; for the step-by-step methods, sync() does.
//
// Whatever throws, whether here or in the caller's own handling of a statement, must be followed by
// fail() before anything else.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engine/cancel_key.h"
#include "engine/client.h"
#include "engine/notifications/notification.h"
#include "types/type.h"

namespace sw {

class Database;
class Interrupt;
class SessionSettings;
class SimpleQuery;
struct SessionState;

struct SessionOptions {
  std::string user = "postgres";
  std::string database = "postgres";
  // Names and values, which become the session's defaults.
  std::vector<std::pair<std::string, std::string>> settings;
  // Whether it came through the server, and so ends when that stops.
  bool is_served = false;
  // Only if it came over TCP.
  std::string client_address;
  std::int32_t client_port = -1;
};

// The letters are the protocol's.
enum class TransactionStatus : char { kIdle = 'I', kInBlock = 'T', kFailed = 'E' };

struct StatementShape {
  std::span<const Type* const> parameter_types;
  ResultShape result;
};

struct PortalRequest {
  std::string_view portal;
  std::string_view statement;
  // Nullopt is NULL.
  std::span<const std::optional<Bytes>> arguments;
  WireFormats argument_formats;
  WireFormats result_formats;
};

class Session {
 public:
  // Throws if the user or the database is unknown or barred, a setting is bad, or there is no room.
  Session(Database& database, Client& client, const SessionOptions& options);
  // Rolls back, and drops what is temporary.
  ~Session();

  // Runs any number of statements. All text given to a session must be valid UTF-8.
  void execute(std::string_view text);

  // One statement, step by step. The empty name is that of a statement or portal which the next one
  // replaces. A type of zero, or one left out, is inferred.
  void prepare(std::string_view name, std::string_view text, std::span<const Oid> parameter_types);
  void bind(const PortalRequest& request);
  // Returns false if the portal has stopped at `max_rows`, where zero is no limit.
  bool run_portal(std::string_view name, std::uint64_t max_rows);
  // What these return lasts until the next call.
  StatementShape describe_statement(std::string_view name);
  ResultShape describe_portal(std::string_view name);
  void close_statement(std::string_view name);
  void close_portal(std::string_view name);
  void sync();

  // Undoes the transaction, or its work since the latest savepoint.
  void fail() noexcept;
  // The text into which the offset of an error points. Valid until fail().
  std::string_view error_source() const;

  // Notes that the session now waits for its client.
  TransactionStatus go_idle();

  // Notifications wait in the order of their commits, and should be taken between transactions.
  // The last two throw 54000 if the session has fallen so far behind that it lost some.
  bool is_listening() const;
  std::size_t notification_count() const;
  // Requires: the count is not zero.
  Notification take_notification();

  CancelKey cancel_key() const;
  const Interrupt& interrupt() const;
  const SessionSettings& settings() const;
  FormatContext format() const;
  // For the embedded API, which runs statements on values that need no parsing.
  SessionState& state() { return *state_; }

 private:
  std::unique_ptr<SessionState> state_;
  std::unique_ptr<SimpleQuery> simple_query_;
  std::shared_ptr<const std::vector<ResultColumn>> described_columns_;
};

}  // namespace sw
