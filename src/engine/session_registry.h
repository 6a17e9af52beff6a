// The open sessions of a database: how they are counted, listed, cancelled and terminated.
// Thread-safe.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "base/clock.h"
#include "base/function_ref.h"
#include "engine/session_listing.h"
#include "engine/settings/setting_values.h"

namespace sw {

class SessionRegistry : public ServerActivity {
 public:
  // `settings` are the server's, and must outlive this.
  explicit SessionRegistry(const SettingValues& settings) : settings_(settings) {}

  // Each returns whether there is such a session.
  bool cancel(std::int32_t pid);
  bool terminate(std::int32_t pid);
  // For a client that has not authenticated, and so must know the secret.
  void cancel(CancelKey key);

  // Whom it has logged in as. Nullopt if there is no such session.
  std::optional<Oid> role_of(std::int32_t pid) const;

  // Terminates the sessions that came through the server, and refuses more until resume_serving().
  void stop_serving();
  void resume_serving();

  std::vector<SessionActivity> sessions() const override;
  std::vector<SettingDescription> settings_of(std::int32_t pid) const override;
  std::vector<CursorDescription> cursors_of(std::int32_t pid) const override;
  std::vector<StatementDescription> prepared_statements_of(std::int32_t pid) const override;
  DatabaseActivity activity_of(Oid database) const override;
  std::int64_t start_us() const override { return start_us_; }

 private:
  friend class SessionListing;

  void add(SessionListing& listing, const Login& login);
  void check_has_room(const Login& login) const;
  void remove(const SessionListing& listing);
  bool with_session(std::int32_t pid, FunctionRef<void(SessionListing&)> action) const;

  const SettingValues& settings_;
  const std::int64_t start_us_ = wall_clock_us();
  mutable std::mutex mutex_;
  std::map<std::int32_t, SessionListing*> listings_;
  std::int32_t last_pid_ = 0;
  bool is_serving_ = true;
  // What the sessions that have ended did, by database.
  std::map<Oid, DatabaseActivity> past_activity_;
};

}  // namespace sw
