// Marks where a session's statements begin and end, for cancellation, statement_timeout,
// pg_stat_activity and the log of slow statements. A statement that the client prepares, binds and
// runs in separate steps begins at the first of them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "storage/page_counts.h"

namespace sw {

struct SessionState;

class StatementClock {
 public:
  explicit StatementClock(SessionState& session) : session_(session) {}

  // Also starts an implicit transaction, if none is open.
  void begin(std::string_view text);
  void end();
  void abandon() noexcept;
  // Gives the next statement of the same text a timeout of its own.
  void restart_timeout();

  std::int64_t start_us() const { return start_us_; }

 private:
  void stop() noexcept;

  SessionState& session_;
  bool is_running_ = false;
  std::int64_t start_us_ = 0;
  PageCounts pages_at_start_;
  // Kept only while slow statements are logged.
  std::string logged_text_;
};

}  // namespace sw
