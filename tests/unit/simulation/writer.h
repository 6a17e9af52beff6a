// A session of the workload, which tells the ledger of each transaction that it commits.
#pragma once

#include <string>
#include <vector>

#include "simulation/ledger.h"
#include "support/engine/sql_session.h"
#include "support/simulated_file_system.h"

namespace sw::test {

// What the writers of a simulation share.
struct Circumstances {
  SimulatedFileSystem files;
  Ledger ledger;
  // A statement may fail with this, and is then rolled back. Any other error is thrown.
  std::string tolerated_state;
  // Prints each statement.
  bool is_traced = false;
};

class Writer {
 public:
  Writer(Database& database, Circumstances& circumstances, int number);

  int number() const { return number_; }
  bool is_in_block() const { return is_in_block_; }
  bool is_running() const { return is_running_; }
  bool has_savepoint() const { return !savepoints_.empty(); }
  Model seen() const { return circumstances_.ledger.latest_with(effects_); }

  // Returns whether it succeeded. If not, it goes back to the last savepoint, or ends the block.
  bool run(const ModelledStatement& statement);
  void begin(bool is_synchronous);
  void commit();
  void roll_back();
  void set_savepoint();
  void roll_back_to_savepoint();

 private:
  bool try_sql(const std::string& sql, const std::string& input = "");
  void end_transaction(bool has_committed);

  Circumstances& circumstances_;
  const int number_;
  SqlSession session_;

  bool is_running_ = false;
  bool is_in_block_ = false;
  bool is_synchronous_ = true;
  std::vector<Effect> effects_;
  // How many effects precede each.
  std::vector<std::size_t> savepoints_;
};

}  // namespace sw::test
