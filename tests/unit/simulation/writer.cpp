#include "simulation/writer.h"

#include <stdexcept>

#include "base/scope_exit.h"

namespace sw::test {

Writer::Writer(Database& database, Circumstances& circumstances, int number)
    : circumstances_(circumstances), number_(number), session_(database) {
  // All writers share a thread, so whoever waits for another would wait for ever.
  session_.run("SET lock_timeout = 1");
}

bool Writer::try_sql(const std::string& sql, const std::string& input) {
  if (circumstances_.is_traced) fmt::print("{}: {:.150}\n", number_, sql);
  is_running_ = true;
  const ScopeExit done([this] { is_running_ = false; });
  try {
    session_.run(sql, input);
    return true;
  } catch (const SqlError& error) {
    const std::string state = to_string(error.state());
    if (circumstances_.is_traced) fmt::print("{}: {} {}\n", number_, state, error.what());
    if (error.state() == SqlState::kLockNotAvailable) return false;
    if (state == circumstances_.tolerated_state) return false;
    throw std::runtime_error(fmt::format("{} {}, from {:.150}", state, error.what(), sql));
  }
}

bool Writer::run(const ModelledStatement& statement) {
  const bool has_succeeded = try_sql(statement.sql, statement.input);
  if (has_succeeded) effects_.push_back(statement.effect);
  if (!is_in_block_) {
    end_transaction(has_succeeded);
  } else if (!has_succeeded && has_savepoint()) {
    roll_back_to_savepoint();
  } else if (!has_succeeded) {
    roll_back();
  }
  return has_succeeded;
}

void Writer::begin(bool is_synchronous) {
  try_sql(is_synchronous ? "BEGIN" : "BEGIN; SET LOCAL synchronous_commit = off");
  is_in_block_ = true;
  is_synchronous_ = is_synchronous;
}

void Writer::commit() { end_transaction(try_sql("COMMIT")); }

void Writer::roll_back() {
  try_sql("ROLLBACK");
  end_transaction(false);
}

void Writer::set_savepoint() {
  try_sql("SAVEPOINT mark");
  savepoints_.push_back(effects_.size());
}

void Writer::roll_back_to_savepoint() {
  try_sql("ROLLBACK TO mark; RELEASE mark");
  effects_.resize(savepoints_.back());
  savepoints_.pop_back();
}

void Writer::end_transaction(bool has_committed) {
  if (has_committed) {
    circumstances_.ledger.commit(effects_, is_synchronous_ && !circumstances_.files.is_power_cut());
  }
  effects_.clear();
  savepoints_.clear();
  is_in_block_ = false;
  is_synchronous_ = true;
}

}  // namespace sw::test
