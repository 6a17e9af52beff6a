#include "executor/execution.h"

#include <optional>
#include <utility>

#include "executor/materialized_views.h"
#include "executor/runtime/row_store.h"
#include "executor/runtime/runtime.h"

namespace sw {

class Execution::State {
 public:
  State(const CompiledPlan& plan, const ExecutionContext& context, PlanProfile* profile)
      : runtime_(plan.program(), context, profile),
        columns_(plan.plan().main.columns),
        returns_rows_(plan.plan().statement->returns_rows),
        row_(runtime_.allocate<Value>(columns_.size())) {}

  std::uint64_t run(RowSink& sink, std::uint64_t max_rows) {
    if (!std::exchange(is_started_, true)) start(max_rows);
    std::uint64_t sent = 0;
    while (!is_finished_ && sent < max_rows) {
      is_finished_ = !next_row();
      if (is_finished_) break;
      for (std::size_t i = 0; i < row_.size(); ++i) row_[i] = runtime_.frame()[columns_[i]];
      sink.add_row(row_);
      ++sent;
    }
    return sent;
  }

  bool is_finished() const { return is_finished_; }
  std::uint64_t row_count() const { return row_count_; }

  bool park() noexcept {
    return is_finished_ && row_count_ <= kMostRowsOfShortRun && !stored_ && root_->park() &&
           runtime_.park();
  }

  void reopen(Row parameters) {
    runtime_.set_parameters(parameters);
    is_started_ = is_finished_ = false;
    row_count_ = 0;
  }

 private:
  // A longer run gains nothing from being kept, and has grown its buffers.
  static constexpr std::uint64_t kMostRowsOfShortRun = 128;

  void start(std::uint64_t max_rows) {
    for (const TablePtr& view : runtime_.program().plan->statement->materialized_views) {
      check_materialized_view(*view, runtime_.snapshot());
    }
    if (root_ == nullptr) root_ = runtime_.open(runtime_.program().main);
    root_->restart();
    if (!returns_rows_) {
      while (produce_row()) {
      }
      is_finished_ = true;
    } else if (runtime_.program().changes_rows && max_rows != kAllRows) {
      // A write is never left half done, so its rows wait in a store.
      stored_.emplace(runtime_);
      while (produce_row()) stored_->add(columns_, runtime_.frame());
    }
  }

  bool produce_row() {
    if (!root_->next()) {
      runtime_.finish();
      return false;
    }
    ++row_count_;
    return true;
  }

  bool next_row() {
    return stored_ ? cursor_.next(*stored_, columns_, runtime_.frame()) : produce_row();
  }

  Runtime runtime_;
  OperatorPtr root_;
  const ColumnList columns_;
  const bool returns_rows_;
  const std::span<Value> row_;
  bool is_started_ = false;
  bool is_finished_ = false;
  std::uint64_t row_count_ = 0;
  std::optional<RowStore> stored_;
  RowCursor cursor_;
};

Execution::Execution(const CompiledPlan& plan, const ExecutionContext& context,
                     PlanProfile* profile)
    : state_(std::make_unique<State>(plan, context, profile)) {}

Execution::~Execution() = default;

std::uint64_t Execution::run(RowSink& sink, std::uint64_t max_rows) {
  return state_->run(sink, max_rows);
}

bool Execution::is_finished() const { return state_->is_finished(); }

std::uint64_t Execution::row_count() const { return state_->row_count(); }

bool Execution::park() noexcept { return state_->park(); }

void Execution::reopen(Row parameters) { state_->reopen(parameters); }

}  // namespace sw
