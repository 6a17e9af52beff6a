// The open sessions of a database: how they are counted, listed, cancelled and terminated.
// Thread-safe.
#pragma once

#include <map>
#include <mutex>

#include "base/function_ref.h"
#include "base/interrupt.h"
#include "base/latch.h"
#include "catalog/server_activity.h"
#include "engine/cancel_key.h"

namespace sw {

class Client;
class SessionRegistry;
class SessionSettings;

enum class SessionPhase : std::uint8_t { kIdle, kActive, kIdleInTransaction, kIdleInFailure };

// A session's entry in the registry, for as long as this object lives.
class SessionListing {
 public:
  // Throws 53300 if there are too many sessions, and 57P03 during shutdown.
  SessionListing(SessionRegistry& registry, Client& client, Interrupt& interrupt,
                 const SessionSettings& settings);
  SessionListing(const SessionListing&) = delete;
  SessionListing& operator=(const SessionListing&) = delete;
  ~SessionListing();

  CancelKey key() const { return key_; }

  // The session keeps its row of pg_stat_activity current through these.
  void note_database(Oid database);
  void note_statement(std::string_view text, std::int64_t now_us, std::int64_t txn_start_us);
  void note_idle(SessionPhase phase, TxnId txn);

 private:
  friend class SessionRegistry;

  SessionActivity describe() const;

  SessionRegistry& registry_;
  Client& client_;
  Interrupt& interrupt_;
  const SessionSettings& settings_;
  std::uint64_t settings_version_ = 0;
  CancelKey key_;

  // Guards what follows.
  mutable Latch latch_;
  SessionActivity activity_;
  SessionPhase phase_ = SessionPhase::kIdle;
};

class SessionRegistry : public ServerActivity {
 public:
  explicit SessionRegistry(std::size_t max_sessions) : max_sessions_(max_sessions) {}

  // Each returns whether there is such a session.
  bool cancel(std::int32_t pid);
  bool terminate(std::int32_t pid);
  bool contains(std::int32_t pid) const;
  // For a client that has not authenticated, and so must know the secret.
  void cancel(CancelKey key);

  // Also refuses new sessions from now on.
  void terminate_all();

  std::vector<SessionActivity> sessions() const override;
  std::vector<SettingDescription> settings_of(std::int32_t pid) const override;

 private:
  friend class SessionListing;

  void add(SessionListing& listing);
  void remove(const SessionListing& listing);
  bool with_session(std::int32_t pid, FunctionRef<void(SessionListing&)> action) const;
  static void terminate(SessionListing& listing);

  const std::size_t max_sessions_;
  mutable std::mutex mutex_;
  std::map<std::int32_t, SessionListing*> listings_;
  std::int32_t last_pid_ = 0;
  bool is_closed_ = false;
};

}  // namespace sw
