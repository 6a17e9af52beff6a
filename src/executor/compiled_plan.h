// A plan with its expressions compiled, ready to be run any number of times. Immutable, so
// sessions may share one.
#pragma once

#include <memory>

#include "types/format_settings.h"
#include "types/value.h"

namespace sw {

struct Plan;
struct Program;
class SessionFacts;
class Snapshot;

class CompiledPlan {
 public:
  explicit CompiledPlan(std::shared_ptr<const Plan> plan);
  ~CompiledPlan();

  // False if the statement must be planned again: `snapshot` cannot read one of its indexes, a
  // table has outgrown the estimates, or the parameters select far more or fewer rows than those
  // that it was tuned for. Cheap enough to ask before every run.
  bool is_usable_by(const Snapshot& snapshot, const FormatSettings& settings, Row parameters,
                    SessionFacts* session = nullptr) const;
  // False if an index was passed over only because the planning snapshot could not read it.
  bool may_be_cached() const;

  const Plan& plan() const { return *plan_; }
  const Program& program() const { return *program_; }

 private:
  std::shared_ptr<const Plan> plan_;
  std::unique_ptr<const Program> program_;
};

}  // namespace sw
