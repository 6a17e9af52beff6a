#include "engine/session_listing.h"

#include <algorithm>
#include <array>
#include <mutex>

#include <sys/random.h>

#include "base/clock.h"
#include "engine/access/login.h"
#include "engine/client.h"
#include "engine/session.h"
#include "engine/session_registry.h"
#include "engine/session_state.h"
#include "types/utf8.h"

namespace sw {
namespace {

constexpr std::size_t kMaxListedQueryBytes = 1023;

// In the order of the enumerators.
constexpr std::array kPhaseNames{"idle", "active", "idle in transaction",
                                 "idle in transaction (aborted)"};

std::uint32_t random_secret() {
  std::uint32_t secret = 0;
  if (getentropy(&secret, sizeof secret) != 0) {
    throw SqlError(SqlState::kSystemError, "could not generate random cancel key");
  }
  return secret;
}

}  // namespace

void SessionCounts::add_to(DatabaseActivity& total) const {
  total.sessions += sessions.value();
  total.commits += commits.value();
  total.rollbacks += rollbacks.value();
  total.deadlocks += deadlocks.value();
  total.page_hits += page_hits.value();
  total.page_reads += page_reads.value();
}

SessionListing::SessionListing(SessionState& session, const SessionOptions& options,
                               const Login& login)
    : registry_(session.database.sessions()),
      client_(session.client),
      interrupt_(session.interrupt),
      session_(session),
      role_(login.role->oid),
      database_(login.database->oid),
      is_served_(options.is_served),
      key_{.secret = random_secret()} {
  activity_.database = database_;
  activity_.user = login.role->name;
  activity_.client_address = options.client_address;
  activity_.client_port = options.client_port;
  activity_.session_start_us = wall_clock_us();
  note_idle(SessionPhase::kIdle, TxnId::kNone);
  registry_.add(*this, login);
}

SessionListing::~SessionListing() { registry_.remove(*this); }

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
  // An embedded statement may take two microseconds, in which the exact clock would show.
  const std::int64_t now_us = is_served_ ? wall_clock_us() : coarse_wall_clock_us();
  const std::scoped_lock lock(latch_);
  phase_ = phase;
  activity_.txn = txn;
  activity_.state_change_us =
      std::max({now_us, activity_.query_start_us, activity_.session_start_us});
  if (phase != SessionPhase::kIdleInTransaction) activity_.transaction_start_us = 0;
  if (settings_version_ != session_.settings.version()) {
    activity_.application_name = session_.settings.values().application_name;
    settings_version_ = session_.settings.version();
  }
}

SessionActivity SessionListing::describe() const {
  const std::scoped_lock lock(latch_);
  SessionActivity activity = activity_;
  activity.pid = key_.pid;
  activity.state = kPhaseNames[static_cast<std::size_t>(phase_)];
  return activity;
}

void SessionListing::terminate() {
  interrupt_.terminate();
  client_.hang_up();
}

}  // namespace sw
