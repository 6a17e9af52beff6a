// The states that commits have led to, from the last that is known to be durable. Recovery must
// arrive at one of them.
#pragma once

#include <span>
#include <vector>

#include "simulation/statement_source.h"

namespace sw::test {

class Ledger {
 public:
  const Model& latest() const { return states_.back(); }
  // The latest state, with the effects of a transaction that has yet to commit.
  Model latest_with(std::span<const Effect> effects) const;

  // `is_acknowledged`: the commit was synchronous, and returned before the power was cut.
  void commit(std::span<const Effect> effects, bool is_acknowledged);
  void note_all_durable() { states_.erase(states_.begin(), states_.end() - 1); }
  void note_unlogged_rows_lost();

  // Goes on from `found`. Throws std::runtime_error unless that is one of the possible states.
  void adopt(const Model& found);

 private:
  std::vector<Model> states_{Model{}};
};

}  // namespace sw::test
