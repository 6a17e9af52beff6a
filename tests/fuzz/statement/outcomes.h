// Remembers how the statements of each script ended.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/sql_state.h"

namespace sw::test {

class OutcomeHistory {
 public:
  // `states` has one for each statement.
  void record(std::string_view script, std::vector<SqlState> states);

  // Leaves out the statements that were invalid or too slow when the script ran. Their mutants
  // would be so too, and would soon crowd out those that reach the executor.
  std::string worth_mutating(std::string_view script) const;

  // A line for each kind of outcome, with its share of all statements.
  std::string summary() const;

 private:
  // By the hash of the script.
  std::unordered_map<std::size_t, std::vector<SqlState>> states_;
};

}  // namespace sw::test
