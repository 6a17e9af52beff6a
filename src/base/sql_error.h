// The one exception type. Throwing it fails the statement: guards unwind, and the statement
// boundary rolls back and reports. The message says what failed, the detail gives facts, and the
// hint offers a next step.
#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include "base/sql_state.h"

namespace sw {

// What a client is told of an error or a notice. Empty fields are not sent.
struct Diagnostic {
  SqlState state = SqlState::kSuccessfulCompletion;
  std::string message;
  std::string detail;
  std::string hint;
  std::string context;
  std::string schema;
  std::string table;
  std::string column;
  std::string constraint;
  std::string data_type;
  // Set only where drivers branch on the name of the PostgreSQL function that raises the error.
  std::string routine;
  // Bytes from the start of the query's text, or -1.
  int offset = -1;
  // In place of that, if the error is in a text that the client did not send: a routine's.
  std::string inner_text;
  int inner_offset = -1;
};

class SqlError : public std::exception {
 public:
  SqlError(SqlState state, std::string message);
  explicit SqlError(Diagnostic diagnostic);

  SqlError& detail(std::string text);
  SqlError& hint(std::string text);
  // Adds a line, which says where the error was on its way out.
  SqlError& context(std::string_view line);
  SqlError& table(std::string schema, std::string name);
  SqlError& column(std::string name);
  SqlError& constraint(std::string name);
  SqlError& routine(std::string name);
  // Points at a byte of the query's text, unless the error already points somewhere.
  SqlError& at(int offset);
  // Says that its offset, plus `shift`, is in this text rather than the client's.
  SqlError& within(std::string_view text, int shift = 0);

  SqlState state() const { return diagnostic_->state; }
  const Diagnostic& diagnostic() const { return *diagnostic_; }
  Diagnostic& parts() { return *diagnostic_; }
  const char* what() const noexcept override { return diagnostic_->message.c_str(); }

 private:
  // Shared, so that copying the exception is cheap and cannot throw.
  std::shared_ptr<Diagnostic> diagnostic_;
};

// 0A000: "<feature> is not supported".
SqlError unsupported(std::string_view feature);

// XX001, for stored bytes that make no sense.
SqlError corrupted(std::string message);

enum class Severity { kDebug, kLog, kInfo, kNotice, kWarning, kError };

// Receives messages that are not failures: a client's notices, or the server's log.
class NoticeSink {
 public:
  virtual ~NoticeSink() = default;
  virtual void notice(Severity severity, const Diagnostic& diagnostic) = 0;
};

}  // namespace sw
