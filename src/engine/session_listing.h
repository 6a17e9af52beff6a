// What other threads may know of one session, and their way to interrupt it.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "base/interrupt.h"
#include "base/latch.h"
#include "catalog/server_activity.h"
#include "engine/cancel_key.h"

namespace sw {

class Client;
class SessionRegistry;
struct Login;
struct SessionOptions;
struct SessionState;

enum class SessionPhase : std::uint8_t { kIdle, kActive, kIdleInTransaction, kIdleInFailure };

// One thread adds to it, and any may read it.
class SessionCounter {
 public:
  void add(std::uint64_t amount) { value_.store(value() + amount, std::memory_order_relaxed); }
  std::uint64_t value() const { return value_.load(std::memory_order_relaxed); }

 private:
  std::atomic<std::uint64_t> value_{0};
};

// A session's share of pg_stat_database.
struct SessionCounts {
  SessionCounter sessions;
  SessionCounter commits;
  SessionCounter rollbacks;
  SessionCounter deadlocks;
  SessionCounter page_hits;
  SessionCounter page_reads;

  void add_to(DatabaseActivity& total) const;
};

// A session's entry in the registry, for as long as this object lives.
class SessionListing {
 public:
  // Throws 53300 if there are too many sessions, and 57P03 during shutdown.
  // Requires: the members of `session` that precede its listing have been made.
  SessionListing(SessionState& session, const SessionOptions& options, const Login& login);
  SessionListing(const SessionListing&) = delete;
  SessionListing& operator=(const SessionListing&) = delete;
  ~SessionListing();

  CancelKey key() const { return key_; }
  SessionCounts& counts() { return counts_; }

  // The session keeps its row of pg_stat_activity current through these.
  void note_statement(std::string_view text, std::int64_t now_us, std::int64_t txn_start_us);
  void note_idle(SessionPhase phase, TxnId txn);

 private:
  friend class SessionRegistry;

  SessionActivity describe() const;
  void terminate();

  SessionRegistry& registry_;
  Client& client_;
  Interrupt& interrupt_;
  // For the session's own thread only.
  const SessionState& session_;
  const Oid role_;
  const Oid database_;
  const bool is_served_;
  std::uint64_t settings_version_ = 0;
  CancelKey key_;
  SessionCounts counts_;

  // Guards what follows.
  mutable Latch latch_;
  SessionActivity activity_;
  SessionPhase phase_ = SessionPhase::kIdle;
};

}  // namespace sw
