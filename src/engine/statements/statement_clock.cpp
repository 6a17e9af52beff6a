#include "engine/statements/statement_clock.h"

#include <utility>

#include "base/clock.h"
#include "engine/access/password_redaction.h"
#include "engine/session_state.h"

namespace sw {

void StatementClock::begin(std::string_view text) {
  const SettingValues& settings = session_.settings.values();
  if (!is_running_) {
    is_running_ = true;
    start_us_ = wall_clock_us();
    pages_at_start_ = this_thread_page_counts;
    session_.interrupt.begin_statement(settings.statement_timeout_ms);
  }
  session_.interrupt.check();
  session_.block.ensure_started();
  session_.listing.note_statement(text, start_us_, session_.block.start_us());
  if (settings.log_min_duration_statement_ms >= 0) logged_text_ = text;
}

void StatementClock::end() {
  stop();
  if (logged_text_.empty()) return;

  const std::string text = std::exchange(logged_text_, {});
  const std::int64_t threshold_ms = session_.settings.values().log_min_duration_statement_ms;
  const std::int64_t duration_us = wall_clock_us() - start_us_;
  if (threshold_ms < 0 || duration_us < threshold_ms * 1000) return;
  session_.database.log(
      Severity::kLog,
      {.message = fmt::format("duration: {:.3f} ms  statement: {}",
                              static_cast<double>(duration_us) / 1000, without_passwords(text))});
}

void StatementClock::abandon() noexcept {
  stop();
  logged_text_.clear();
  session_.listing.counts().deadlocks.add(session_.txn.take_deadlock_count());
}

void StatementClock::stop() noexcept {
  session_.error_source.reset();
  if (!std::exchange(is_running_, false)) return;
  SessionCounts& counts = session_.listing.counts();
  counts.page_hits.add(this_thread_page_counts.hits - pages_at_start_.hits);
  counts.page_reads.add(this_thread_page_counts.reads - pages_at_start_.reads);
}

void StatementClock::restart_timeout() {
  session_.interrupt.check();
  session_.interrupt.begin_statement(session_.settings.values().statement_timeout_ms);
}

}  // namespace sw
