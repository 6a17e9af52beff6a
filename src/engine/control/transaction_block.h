// A session's place in its transaction: implicit, within BEGIN, or failed; with its savepoints.
// It takes the settings, the portals and the notifications along through commits and rollbacks.
//
// A failure undoes the work at once, back to the latest savepoint if there is one, so a failed
// block holds no lock that it took since.
#pragma once

#include <string>
#include <vector>

#include "base/function_ref.h"
#include "engine/notifications/session_notifications.h"
#include "engine/settings/session_settings.h"
#include "txn/transaction.h"

namespace sw {

struct SessionState;

class TransactionBlock {
 public:
  explicit TransactionBlock(SessionState& session) : session_(session) {}

  bool is_explicit() const { return state_ == State::kExplicit; }
  bool is_failed() const { return state_ == State::kFailed; }
  // After BEGIN, or among statements that share an implicit transaction.
  bool has_company() const { return state_ != State::kImplicit || is_shared_; }
  // After BEGIN, or within a text of several statements.
  bool is_block() const { return state_ != State::kImplicit || is_one_text_; }
  bool has_savepoints() const { return !savepoints_.empty(); }
  const std::int64_t& start_us() const { return start_us_; }

  // Throws 25P02 in a failed block.
  void check_not_failed() const {
    if (is_failed()) throw_failed();
  }
  // Outside a block and outside a routine, one throws 25P01 and the other warns of it.
  void require_block(std::string_view command) const;
  void warn_unless_block(std::string_view command) const;
  // Throws 25P01 unless BEGIN has run.
  void require_explicit(std::string_view command) const;

  void ensure_started() {
    if (state_ == State::kIdle) start();
  }
  // Say that the implicit transaction holds more than one statement.
  void share() { is_shared_ = true; }
  void share_within_text() { is_shared_ = is_one_text_ = true; }
  void commit_if_implicit() {
    if (state_ == State::kImplicit) commit();
  }
  void fail() noexcept;

  void make_explicit() { state_ = State::kExplicit; }
  // Throws 25001 if it is too late for the change.
  void set_mode(const TransactionMode& mode);
  void commit();
  void rollback() noexcept;
  // For a procedure: commits or rolls back the implicit transaction, and starts the next.
  void start_another(bool commits);

  // For use within a statement. If `work` throws, all that it did is undone before the exception
  // goes on, and whoever catches it may carry on with that statement.
  void run_subtransaction(FunctionRef<void()> work);

  void add_savepoint(std::string name);
  // These throw 3B001 for an unknown name.
  void release_savepoint(std::string_view name);
  void rollback_to_savepoint(std::string_view name);

 private:
  enum class State : std::uint8_t { kIdle, kImplicit, kExplicit, kFailed };

  struct NamedSavepoint {
    std::string name;
    Savepoint position;
    SessionSettings::Mark settings;
    TransactionMode mode;
    std::uint64_t portals = 0;
    SessionNotifications::Mark notifications;
  };

  void start();
  NamedSavepoint make_savepoint(std::string name);
  std::size_t find_savepoint(std::string_view name) const;
  void restore(const NamedSavepoint& savepoint) noexcept;
  [[noreturn]] static void throw_failed();

  SessionState& session_;
  State state_ = State::kIdle;
  bool is_shared_ = false;
  bool is_one_text_ = false;
  std::int64_t start_us_ = 0;
  std::uint64_t portals_at_start_ = 0;
  std::vector<NamedSavepoint> savepoints_;
};

}  // namespace sw
