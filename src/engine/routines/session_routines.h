// Runs users' routines for one session, and keeps what it has compiled of them. For the session's
// thread only, and re-entrant.
//
// A call runs the version that the session sees at that moment, and runs it to its end even if it
// is replaced or dropped meanwhile.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "catalog/entries/catalog_object.h"
#include "engine/routines/call_stack.h"
#include "expr/user_function.h"

namespace sw {

class Callee;
class Portal;
struct Invocation;
struct RoutineEntry;
struct SessionState;

namespace ast {
struct Do;
}

class SessionRoutines final : public RoutineRunner {
 public:
  explicit SessionRoutines(SessionState& session) : session_(session) {}

  Value call(const Call& call) override;
  std::unique_ptr<FunctionRows> open(const Call& call) override;
  std::shared_ptr<const AggregateSteps> steps_of(const Function& aggregate,
                                                 std::span<const Type* const> types) override;
  std::unique_ptr<FunctionRows> read_transition_table(bool is_new) override;
  void run_as(Oid role, FunctionRef<void()> work) override;

  // Evaluates the arguments of a bound CALL, and returns the values of the outputs.
  Row call_procedure(const Expr& call, EvalContext& context, bool may_end_transaction);
  void run_block(const ast::Do& block, bool may_end_transaction);
  // Compiles it, as far as can be done without the types of a call.
  void check_body(const std::shared_ptr<const RoutineEntry>& routine);

  CallStack& call_stack() { return call_stack_; }
  // Those that FOR loops are reading. They outlive a COMMIT or a ROLLBACK within the loop.
  std::vector<Portal*>& loop_portals() { return loop_portals_; }
  std::string next_portal_name();

 private:
  // What has been compiled of a routine, for the arguments' types or for a trigger.
  struct Variant {
    std::vector<const Type*> types;
    Oid trigger = kNoOid;
    Oid relation = kNoOid;
    std::shared_ptr<Callee> callee;
    std::shared_ptr<const AggregateSteps> steps;
  };
  struct Known {
    // One of these two. Only an operator can stand for a built-in function.
    std::shared_ptr<const RoutineEntry> routine;
    const Function* built_in = nullptr;
    // The version of the catalog in which it was found, and the role that may call it there.
    std::uint64_t version = 0;
    Oid permitted_role = kNoOid;
    std::vector<Variant> variants;
  };

  Known& find(Oid oid);
  void refresh(Known& known, Oid oid);
  std::shared_ptr<Callee> callee_for(Known& known, const Call& call);
  Value invoke(const Call& call, const Invocation& invocation);

  SessionState& session_;
  std::unordered_map<Oid, Known> known_;
  // The dropped ones are forgotten once there are this many.
  std::size_t sweep_at_ = 0;
  CallStack call_stack_;
  const TriggerCall* trigger_ = nullptr;
  std::vector<Portal*> loop_portals_;
  std::uint64_t portal_count_ = 0;
};

}  // namespace sw
