#include "executor/runtime/runtime.h"

#include "base/clock.h"
#include "base/stack_depth.h"
#include "catalog/catalog_session.h"
#include "executor/runtime/cte_rows.h"
#include "executor/runtime/subquery_state.h"
#include "txn/transaction.h"

namespace sw {

namespace {

class ProfiledOperator final : public Operator {
 public:
  ProfiledOperator(OperatorPtr input, NodeProfile& profile, bool is_timed)
      : input_(std::move(input)), profile_(profile), is_timed_(is_timed) {}

  void restart() override { begin_loop(&Operator::restart); }
  void rewind() override { begin_loop(&Operator::rewind); }

  bool next() override {
    const Reading start = read_meters();
    const bool found = input_->next();
    add_work_since(start);
    is_starting_ = false;
    if (found) ++profile_.rows;
    return found;
  }

 private:
  struct Reading {
    std::int64_t time_us = 0;
    PageCounts pages;
  };

  Reading read_meters() const { return {is_timed_ ? monotonic_us() : 0, this_thread_page_counts}; }

  void begin_loop(void (Operator::*begin)()) {
    ++profile_.loops;
    is_starting_ = true;
    const Reading start = read_meters();
    (*input_.*begin)();
    add_work_since(start);
  }

  void add_work_since(const Reading& start) {
    const Reading end = read_meters();
    profile_.pages.hits += end.pages.hits - start.pages.hits;
    profile_.pages.reads += end.pages.reads - start.pages.reads;
    const std::int64_t elapsed_us = end.time_us - start.time_us;
    profile_.total_us += elapsed_us;
    if (is_starting_) profile_.startup_us += elapsed_us;
  }

  OperatorPtr input_;
  NodeProfile& profile_;
  bool is_timed_;
  bool is_starting_ = false;
};

// Operators with no more than this many levels below them run without checking the stack, so
// ordinary plans pay nothing. Entering a subquery or a WITH query checks it too.
constexpr int kUncheckedPlanHeight = 32;

class StackCheckingOperator final : public Operator {
 public:
  explicit StackCheckingOperator(OperatorPtr input) : input_(std::move(input)) {}

  void restart() override { checked().restart(); }
  void rewind() override { checked().rewind(); }
  bool next() override { return checked().next(); }

 private:
  Operator& checked() {
    check_stack_depth();
    return *input_;
  }

  OperatorPtr input_;
};

}  // namespace

Runtime::Runtime(const Program& program, const ExecutionContext& context, PlanProfile* profile)
    : memory_(buffer_.data(), buffer_.size(), std::pmr::new_delete_resource()),
      program_(program),
      context_(context),
      interrupt_(context.snapshot.transaction().interrupt()),
      work_mem_bytes_(static_cast<std::size_t>(context.catalog.settings().work_mem_bytes)),
      profile_(profile),
      frame_(allocate<Value>(program.plan->frame_size)),
      parameters_(allocate<Value>(context.eval.parameters.size())),
      ctes_(program.ctes.size()),
      subqueries_(program.subqueries.size()) {
  set_parameters(context.eval.parameters);
  context_.eval.parameters = parameters_;
  context_.eval.subqueries = this;
}

Runtime::~Runtime() = default;

OperatorPtr Runtime::open(const StepPtr& step) {
  if (step == nullptr) return nullptr;
  check_stack_depth();
  OperatorPtr opened = step->open(*this);
  if (step->node == nullptr) return opened;
  if (step->node->height > kUncheckedPlanHeight)
    opened = make<StackCheckingOperator>(std::move(opened));
  if (profile_ == nullptr) return opened;
  return make<ProfiledOperator>(std::move(opened), *profile_of(*step->node), profile_->is_timed);
}

NodeProfile* Runtime::profile_of(const PlanNode& node) const {
  return profile_ == nullptr ? nullptr : &profile_->nodes[&node];
}

void Runtime::note_spill(const PlanNode& node, std::uint64_t bytes) const {
  if (NodeProfile* profile = profile_of(node)) profile->spilled_bytes += bytes;
}

CteRows& Runtime::cte(std::uint32_t index) {
  if (ctes_[index] == nullptr) ctes_[index] = std::make_unique<CteRows>(*this, index);
  return *ctes_[index];
}

void Runtime::finish() {
  const std::vector<Cte>& ctes = program_.plan->statement->ctes;
  // The last first, as in PostgreSQL, where it decides which of two changes to one row is made.
  for (auto index = static_cast<std::uint32_t>(ctes.size()); index-- > 0;) {
    if (!std::holds_alternative<QueryPtr>(ctes[index].body)) cte(index).run_to_end();
  }
  pending_work_.finish();
}

bool Runtime::park() noexcept { return ctes_.empty() && subqueries_.empty(); }

Value Runtime::run_subquery(std::uint32_t index, Row arguments, EvalContext& context) {
  check_stack_depth();
  std::unique_ptr<SubqueryState>& state = subqueries_[index];
  if (state == nullptr) state = std::make_unique<SubqueryState>(*this, index);
  return state->run(arguments, *context.arena);
}

}  // namespace sw
