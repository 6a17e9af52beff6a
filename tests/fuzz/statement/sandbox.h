// A new database in memory, where any SQL may run as the superuser: it reaches no real file, and
// its time and memory are bounded.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/sql_state.h"
#include "io/file_system.h"

namespace sw::test {

class Sandbox {
 public:
  Sandbox();

  // In one session, and then the database stops as in a crash. Panics at an internal error.
  // Returns how each statement ended.
  std::vector<SqlState> run(std::span<const std::string> statements);
  // Panics at any damage.
  void recover_and_check();

 private:
  std::unique_ptr<FileSystem> files_;
};

}  // namespace sw::test
