// What the operators of one run share. Not thread-safe.
//
// The frame and the operators live in a buffer inside this object, so starting a small plan
// allocates nothing else.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>
#include <span>
#include <unordered_map>
#include <vector>

#include "executor/execution_context.h"
#include "executor/pending_work.h"
#include "executor/runtime/program.h"
#include "planner/cost/cost_model.h"
#include "sort/sorter.h"
#include "storage/page_counts.h"

namespace sw {

class CteRows;
class SubqueryState;

// What EXPLAIN ANALYZE reports of one node.
struct NodeProfile {
  std::uint64_t loops = 0;
  std::uint64_t rows = 0;
  std::uint64_t rows_filtered = 0;
  std::uint64_t rows_rechecked_away = 0;
  std::uint64_t exact_pages = 0;
  std::uint64_t lossy_pages = 0;
  std::int64_t startup_us = 0;
  std::int64_t total_us = 0;
  std::uint64_t spilled_bytes = 0;
  // Those of the nodes beneath it too.
  PageCounts pages;
};

struct PlanProfile {
  bool is_timed = false;
  std::unordered_map<const PlanNode*, NodeProfile> nodes;
};

class Runtime final : private SubqueryRunner {
 public:
  // `profile` may be null.
  Runtime(const Program& program, const ExecutionContext& context, PlanProfile* profile);
  ~Runtime() override;

  // Null for a null step.
  OperatorPtr open(const StepPtr& step);
  template <typename Op, typename... Args>
  OperatorPtr make(Args&&... args) {
    void* place = memory_.allocate(sizeof(Op), alignof(Op));
    return OperatorPtr(new (place) Op(std::forward<Args>(args)...));
  }
  // Value-initialized, and lasts as long as the run.
  template <typename T>
  std::span<T> allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* first = static_cast<T*>(memory_.allocate(count * sizeof(T), alignof(T)));
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  std::span<Value> frame() const { return frame_; }
  const Program& program() const { return program_; }
  const ExecutionContext& context() const { return context_; }
  const Snapshot& snapshot() const { return context_.snapshot; }
  const Interrupt& interrupt() const { return interrupt_; }
  std::size_t work_mem_bytes() const { return work_mem_bytes_; }
  std::size_t hash_mem_bytes() const { return cost::kHashMemMultiplier * work_mem_bytes_; }
  Sorter make_sorter() const { return {context_.temp_space, work_mem_bytes_, &interrupt_}; }
  // Null unless the run is being profiled.
  NodeProfile* profile_of(const PlanNode& node) const;
  void note_spill(const PlanNode& node, std::uint64_t bytes) const;

  CteRows& cte(std::uint32_t index);
  PendingWork& pending_work() { return pending_work_; }
  // Follows the main query's last row: finishes the WITH queries that write, then the pending work.
  void finish();

  // As Operator::park().
  bool park() noexcept;
  // For the next run. Requires: they are as many as before.
  void set_parameters(Row parameters) { std::ranges::copy(parameters, parameters_.begin()); }

 private:
  static constexpr std::size_t kInlineBytes = 3072;

  Value run_subquery(std::uint32_t index, Row arguments, EvalContext& context) override;

  std::array<std::byte, kInlineBytes> buffer_;
  std::pmr::monotonic_buffer_resource memory_;
  const Program& program_;
  ExecutionContext context_;
  const Interrupt& interrupt_;
  const std::size_t work_mem_bytes_;
  PlanProfile* profile_;
  std::span<Value> frame_;
  // A copy, so that the contexts which point to them need not change between runs.
  std::span<Value> parameters_;
  PendingWork pending_work_{context_};
  // These are made when they are first used.
  std::vector<std::unique_ptr<CteRows>> ctes_;
  std::vector<std::unique_ptr<SubqueryState>> subqueries_;
};

// Evaluates expressions over the frame. Results last until reset().
class Evaluator {
 public:
  explicit Evaluator(const Runtime& runtime)
      : frame_(runtime.frame()), context_(runtime.context().eval) {
    context_.arena = &arena_;
  }
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  Value operator()(const CompiledExpr& expr) { return expr.evaluate(frame_, context_); }
  // True if there is no condition.
  bool holds(const std::optional<CompiledExpr>& condition) {
    return !condition || (*this)(*condition).is_true();
  }
  void reset() { arena_.reset(); }

  std::span<Value> frame() const { return frame_; }
  Arena& arena() { return arena_; }
  EvalContext& context() { return context_; }

 private:
  std::span<Value> frame_;
  Arena arena_;
  EvalContext context_;
};

// A step whose operator is `Op`, and whose compiled part is `Op::Code`.
template <typename Op>
class StepFor final : public Step {
 public:
  explicit StepFor(typename Op::Code code) : code_(std::move(code)) {}
  OperatorPtr open(Runtime& runtime) const override { return runtime.make<Op>(code_, runtime); }

 private:
  typename Op::Code code_;
};

// A braced list is evaluated in order, so it shows in which order a step's parts are compiled.
template <typename Op>
StepPtr make_step(typename Op::Code code) {
  return std::make_unique<StepFor<Op>>(std::move(code));
}

}  // namespace sw
