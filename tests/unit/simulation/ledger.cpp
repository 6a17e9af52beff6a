#include "simulation/ledger.h"

#include <algorithm>
#include <stdexcept>

namespace sw::test {

Model Ledger::latest_with(std::span<const Effect> effects) const {
  Model model = latest();
  for (const Effect& effect : effects) effect(model);
  return model;
}

void Ledger::commit(std::span<const Effect> effects, bool is_acknowledged) {
  Model next = latest_with(effects);
  if (next == latest()) return;
  // A transaction that has logged nothing flushes nothing, and so says nothing of earlier ones.
  if (is_acknowledged &&
      (states_.size() == 1 || next.without_unlogged_rows() != latest().without_unlogged_rows())) {
    states_.clear();
  }
  states_.push_back(std::move(next));
}

void Ledger::note_unlogged_rows_lost() {
  for (Model& state : states_) state = state.without_unlogged_rows();
}

void Ledger::adopt(const Model& found) {
  if (std::ranges::find(states_, found) == states_.end()) {
    throw std::runtime_error("against the last acknowledged commit, " +
                             describe_difference(states_.front(), found));
  }
  states_ = {found};
}

}  // namespace sw::test
