#include "engine/session_registry.h"

#include <array>

#include <sys/random.h>

#include "base/clock.h"
#include "engine/client.h"
#include "engine/settings/session_settings.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr std::size_t kMaxListedQueryBytes = 1023;

// In the order of the enumerators.
constexpr std::array kPhaseNames{"idle", "active", "idle in transaction",
                                 "idle in transaction (aborted)"};
constexpr std::array kScopeNames{"internal", "postmaster", "user", "user"};

std::uint32_t random_secret() {
  std::uint32_t secret = 0;
  if (getentropy(&secret, sizeof secret) != 0) {
    throw SqlError(SqlState::kSystemError, "could not generate random cancel key");
  }
  return secret;
}

}  // namespace

SessionListing::SessionListing(SessionRegistry& registry, Client& client, Interrupt& interrupt,
                               const SessionSettings& settings)
    : registry_(registry),
      client_(client),
      interrupt_(interrupt),
      settings_(settings),
      key_{.secret = random_secret()} {
  activity_.user = settings.values().session_authorization;
  activity_.session_start_us = wall_clock_us();
  note_idle(SessionPhase::kIdle, TxnId::kNone);
  registry_.add(*this);
}

SessionListing::~SessionListing() { registry_.remove(*this); }

void SessionListing::note_database(Oid database) {
  const std::scoped_lock lock(latch_);
  activity_.database = database;
}

void SessionListing::note_statement(std::string_view text, std::int64_t now_us,
                                    std::int64_t txn_start_us) {
  const std::scoped_lock lock(latch_);
  phase_ = SessionPhase::kActive;
  activity_.query = utf8_clip(text, kMaxListedQueryBytes);
  activity_.query_start_us = now_us;
  activity_.state_change_us = now_us;
  activity_.transaction_start_us = txn_start_us;
}

void SessionListing::note_idle(SessionPhase phase, TxnId txn) {
  const std::int64_t now_us = wall_clock_us();
  const std::scoped_lock lock(latch_);
  phase_ = phase;
  activity_.txn = txn;
  activity_.state_change_us = now_us;
  if (phase != SessionPhase::kIdleInTransaction) activity_.transaction_start_us = 0;
  if (settings_version_ != settings_.version()) {
    activity_.application_name = settings_.values().application_name;
    settings_version_ = settings_.version();
  }
}

SessionActivity SessionListing::describe() const {
  const std::scoped_lock lock(latch_);
  SessionActivity activity = activity_;
  activity.pid = key_.pid;
  activity.state = kPhaseNames[static_cast<std::size_t>(phase_)];
  return activity;
}

bool SessionRegistry::cancel(std::int32_t pid) {
  return with_session(pid, [](SessionListing& listing) { listing.interrupt_.cancel(); });
}

bool SessionRegistry::terminate(std::int32_t pid) {
  return with_session(pid, [](SessionListing& listing) { terminate(listing); });
}

bool SessionRegistry::contains(std::int32_t pid) const {
  const std::scoped_lock lock(mutex_);
  return listings_.contains(pid);
}

void SessionRegistry::cancel(CancelKey key) {
  with_session(key.pid, [&](SessionListing& listing) {
    if (listing.key_.secret == key.secret) listing.interrupt_.cancel();
  });
}

void SessionRegistry::terminate_all() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  for (const auto& [pid, listing] : listings_) terminate(*listing);
}

std::vector<SessionActivity> SessionRegistry::sessions() const {
  const std::scoped_lock lock(mutex_);
  std::vector<SessionActivity> result;
  for (const auto& [pid, listing] : listings_) result.push_back(listing->describe());
  return result;
}

std::vector<SettingDescription> SessionRegistry::settings_of(std::int32_t pid) const {
  std::vector<SettingDescription> result;
  with_session(pid, [&](SessionListing& listing) {
    for (const Setting& setting : all_settings()) {
      const auto& show = setting.show_in_unit ? setting.show_in_unit : setting.show;
      result.push_back({.name = std::string(setting.name),
                        .value = show(listing.settings_.values()),
                        .unit = std::string(setting.unit),
                        .description = std::string(setting.description),
                        .type = std::string(setting.type),
                        .context = kScopeNames[static_cast<std::size_t>(setting.scope)],
                        .default_value = show(listing.settings_.defaults())});
    }
  });
  return result;
}

void SessionRegistry::add(SessionListing& listing) {
  const std::scoped_lock lock(mutex_);
  if (is_closed_) {
    throw SqlError(SqlState::kCannotConnectNow, "the database system is shutting down");
  }
  if (listings_.size() >= max_sessions_) {
    throw SqlError(SqlState::kTooManyConnections, "sorry, too many clients already")
        .hint(fmt::format("max_connections is {}.", max_sessions_));
  }
  do {
    last_pid_ = last_pid_ % INT32_MAX + 1;
  } while (listings_.contains(last_pid_));
  listing.key_.pid = last_pid_;
  listings_.emplace(last_pid_, &listing);
}

void SessionRegistry::remove(const SessionListing& listing) {
  const std::scoped_lock lock(mutex_);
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

void SessionRegistry::terminate(SessionListing& listing) {
  listing.interrupt_.terminate();
  listing.client_.hang_up();
}

}  // namespace sw
