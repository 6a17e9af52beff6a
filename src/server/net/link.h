// The stream of bytes between a session and its client: over a transport, perhaps encrypted, and
// with waits that end at a deadline or when the session is terminated. For one thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "base/interrupt.h"
#include "base/sql_error.h"
#include "server/net/tls.h"
#include "server/net/transport.h"

namespace sw {

// Whether a cancel or statement_timeout may end the wait for a client that does not read.
enum class Cancellable : bool { kNo, kYes };

// Reads and writes throw 08006 once the client has gone. Whatever they throw leaves the link
// broken, but for a cancel.
class Link {
 public:
  explicit Link(Transport& transport) : transport_(transport) {}

  // Null for none.
  void watch(const Interrupt* interrupt) { interrupt_ = interrupt; }
  // Waits that go on past this time of monotonic_ms() throw `error`.
  void set_deadline(std::int64_t deadline_ms, SqlError error);
  void clear_deadline() { deadline_.reset(); }

  // Encrypts from here on.
  void start_tls(const TlsIdentity& identity) { tls_ = std::make_unique<TlsSession>(identity); }
  bool is_encrypted() const { return tls_ != nullptr; }

  // Waits for at least one byte.
  std::size_t receive(std::span<char> into);
  // Returns false if the doorbell rang before any input came.
  bool await_input(Doorbell& doorbell);
  // Empties `bytes`. After a cancel nothing is lost, if the next call is given what is left of
  // them.
  void send(std::string& bytes, Cancellable cancellable);
  // Any thread may call it.
  void stop_receiving() { transport_.stop_receiving(); }

  // The conversation cannot go on, though a last error may still reach the client.
  bool is_broken() const { return is_broken_; }
  void mark_broken() { is_broken_ = true; }
  [[noreturn]] void fail(const SqlError& error);
  void fail_if_terminated();

 private:
  struct Deadline {
    std::int64_t time_ms;
    SqlError error;
  };

  // Until the deadline, or the end of the time that the session's transaction has; or kForever.
  std::int64_t time_left_ms() const;
  bool await_transport(Doorbell* doorbell);
  std::size_t receive_raw(std::span<char> into);
  std::size_t receive_encrypted(std::span<char> into);
  void send_raw(std::string& bytes, Cancellable cancellable);
  bool may_wait_to_send() const;

  Transport& transport_;
  std::unique_ptr<TlsSession> tls_;
  const Interrupt* interrupt_ = nullptr;
  std::optional<Deadline> deadline_;
  bool is_broken_ = false;
};

}  // namespace sw
