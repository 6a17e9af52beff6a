#include "statement/outcomes.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "statement/sql_text.h"

namespace sw::test {
namespace {

struct OutcomeKind {
  // How its SQLSTATEs begin.
  std::string_view prefix;
  std::string_view description;
  bool is_dead_end;
};

// The first that matches applies.
constexpr OutcomeKind kOutcomeKinds[] = {
    {"00", "succeeded", false},
    {"42601", "had a syntax error", true},
    {"42", "had a wrong name or type", true},
    {"0A", "were not supported", true},
    {"53", "ran out of memory", true},
    {"57", "ran out of time", true},
    {"", "failed otherwise", false},
};

const OutcomeKind& kind_of_outcome(SqlState state) {
  const std::string code = to_string(state);
  return *std::ranges::find_if(
      kOutcomeKinds, [&](const OutcomeKind& kind) { return code.starts_with(kind.prefix); });
}

std::size_t hash_of_script(std::string_view script) {
  return std::hash<std::string_view>()(script);
}

}  // namespace

void OutcomeHistory::record(std::string_view script, std::vector<SqlState> states) {
  states_[hash_of_script(script)] = std::move(states);
}

std::string OutcomeHistory::worth_mutating(std::string_view script) const {
  const auto found = states_.find(hash_of_script(script));
  if (found == states_.end()) return std::string(script);
  const std::vector<std::string> statements = split_script(script);
  std::string kept;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    if (!kind_of_outcome(found->second.at(i)).is_dead_end) kept += statements[i] + ";\n";
  }
  return kept;
}

std::string OutcomeHistory::summary() const {
  std::map<std::string_view, double> counts;
  std::size_t total = 0;
  for (const auto& [hash, states] : states_) {
    for (const SqlState state : states) ++counts[kind_of_outcome(state).description];
    total += states.size();
  }
  std::string text = fmt::format("{} statements in {} scripts:\n", total, states_.size());
  for (const auto& [description, count] : counts) {
    text += fmt::format("{:6.1f}% {}\n", 100 * count / static_cast<double>(total), description);
  }
  return text;
}

}  // namespace sw::test
