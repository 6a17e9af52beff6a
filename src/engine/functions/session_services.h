// What SQL functions may know of the session that calls them, and do to it.
#pragma once

#include <memory>
#include <random>

#include "engine/functions/advisory_locks.h"
#include "expr/function.h"

namespace sw {

struct SessionState;

class SessionServices : public SessionFacts {
 public:
  explicit SessionServices(SessionState& session);

  // For the engine's own functions, which only sessions call.
  static SessionState& session_of(const Call& call) {
    return static_cast<SessionServices&>(call.session()).session_;
  }

  AdvisoryLocks& advisory_locks() { return advisory_locks_; }
  // Seeded unpredictably at its first use.
  std::mt19937_64& random_generator();

  std::int64_t transaction_start_us() const override;
  std::int64_t statement_start_us() const override;
  std::string database_name() const override;
  std::string current_user() const override;
  std::string session_user() const override;
  std::int32_t backend_pid() const override;
  std::vector<std::string> current_schemas(bool implicit) const override;
  double similarity_threshold(SearchStrategy strategy) const override;
  void sleep_ms(std::int64_t duration_ms) override;

 private:
  SessionState& session_;
  AdvisoryLocks advisory_locks_;
  std::unique_ptr<std::mt19937_64> random_generator_;
};

}  // namespace sw
