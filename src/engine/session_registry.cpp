#include "engine/session_registry.h"

#include <algorithm>

#include "engine/access/login.h"
#include "engine/access/password_redaction.h"
#include "engine/session_state.h"
#include "engine/settings/setting_descriptions.h"

namespace sw {

bool SessionRegistry::cancel(std::int32_t pid) {
  return with_session(pid, [](SessionListing& listing) { listing.interrupt_.cancel(); });
}

bool SessionRegistry::terminate(std::int32_t pid) {
  return with_session(pid, [](SessionListing& listing) { listing.terminate(); });
}

void SessionRegistry::cancel(CancelKey key) {
  with_session(key.pid, [&](SessionListing& listing) {
    if (listing.key_.secret == key.secret) listing.interrupt_.cancel();
  });
}

std::optional<Oid> SessionRegistry::role_of(std::int32_t pid) const {
  std::optional<Oid> role;
  with_session(pid, [&](SessionListing& listing) { role = listing.role_; });
  return role;
}

void SessionRegistry::stop_serving() {
  const std::scoped_lock lock(mutex_);
  is_serving_ = false;
  for (const auto& [pid, listing] : listings_) {
    if (listing->is_served_) listing->terminate();
  }
}

void SessionRegistry::resume_serving() {
  const std::scoped_lock lock(mutex_);
  is_serving_ = true;
}

std::vector<SessionActivity> SessionRegistry::sessions() const {
  std::vector<SessionActivity> result;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [pid, listing] : listings_) result.push_back(listing->describe());
  }
  // Here, so that a statement pays nothing for it.
  for (SessionActivity& session : result) session.query = without_passwords(session.query);
  return result;
}

std::vector<SettingDescription> SessionRegistry::settings_of(std::int32_t pid) const {
  std::vector<SettingDescription> result;
  with_session(pid, [&](SessionListing& listing) {
    result = describe_settings(listing.session_.settings, settings_);
  });
  return result;
}

std::vector<CursorDescription> SessionRegistry::cursors_of(std::int32_t pid) const {
  std::vector<CursorDescription> result;
  with_session(pid, [&](SessionListing& listing) { result = listing.session_.portals.describe(); });
  return result;
}

std::vector<StatementDescription> SessionRegistry::prepared_statements_of(std::int32_t pid) const {
  std::vector<StatementDescription> result;
  with_session(pid,
               [&](SessionListing& listing) { result = listing.session_.prepared.describe(); });
  return result;
}

DatabaseActivity SessionRegistry::activity_of(Oid database) const {
  const std::scoped_lock lock(mutex_);
  const auto past = past_activity_.find(database);
  DatabaseActivity total = past == past_activity_.end() ? DatabaseActivity() : past->second;
  for (const auto& [pid, listing] : listings_) {
    if (listing->database_ == database) listing->counts_.add_to(total);
  }
  return total;
}

void SessionRegistry::check_has_room(const Login& login) const {
  const std::int64_t free_count = settings_.max_connections - std::ssize(listings_);
  if (free_count <= 0) {
    throw SqlError(SqlState::kTooManyConnections, "sorry, too many clients already")
        .hint(fmt::format("max_connections is {}.", settings_.max_connections));
  }
  if (login.role->is_superuser) return;

  if (free_count <= settings_.superuser_reserved_connections) {
    throw SqlError(SqlState::kTooManyConnections,
                   "remaining connection slots are reserved for superusers")
        .hint(fmt::format("max_connections is {}, and superuser_reserved_connections is {}.",
                          settings_.max_connections, settings_.superuser_reserved_connections));
  }
  const auto check_limit = [&](std::string_view kind, const auto& object,
                               const Oid SessionListing::* field) {
    if (object.connection_limit < 0) return;
    const auto counts = [&](const auto& entry) { return entry.second->*field == object.oid; };
    if (std::ranges::count_if(listings_, counts) < object.connection_limit) return;
    throw SqlError(SqlState::kTooManyConnections,
                   fmt::format("too many connections for {} \"{}\"", kind, object.name));
  };
  check_limit("role", *login.role, &SessionListing::role_);
  check_limit("database", *login.database, &SessionListing::database_);
}

void SessionRegistry::add(SessionListing& listing, const Login& login) {
  const std::scoped_lock lock(mutex_);
  if (listing.is_served_ && !is_serving_) {
    throw SqlError(SqlState::kCannotConnectNow, "the database system is shutting down");
  }
  check_has_room(login);
  // Now, because remove() must not fail.
  past_activity_.try_emplace(listing.database_);
  do {
    last_pid_ = last_pid_ % INT32_MAX + 1;
  } while (listings_.contains(last_pid_));
  listing.key_.pid = last_pid_;
  listings_.emplace(last_pid_, &listing);
}

void SessionRegistry::remove(const SessionListing& listing) {
  const std::scoped_lock lock(mutex_);
  listing.counts_.add_to(past_activity_.at(listing.database_));
  listings_.erase(listing.key_.pid);
}

bool SessionRegistry::with_session(std::int32_t pid,
                                   FunctionRef<void(SessionListing&)> action) const {
  const std::scoped_lock lock(mutex_);
  const auto found = listings_.find(pid);
  if (found == listings_.end()) return false;
  action(*found->second);
  return true;
}

}  // namespace sw
