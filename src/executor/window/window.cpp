// Computes window calls, holding one partition in memory at a time.
#include "executor/operators/accumulator.h"
#include "executor/runtime/row_store.h"
#include "executor/steps.h"
#include "executor/window/frame_finder.h"
#include "executor/window/window_functions.h"

namespace sw {

namespace {

struct CompiledWindowCall {
  CompiledWindowCall(Compiler& compiler, const WindowCall& call)
      : id(call.id), args(compiler.exprs(call.args)), filter(compiler.optional_expr(call.filter)) {
    if (call.function->kind == Function::Kind::kAggregate) {
      aggregate = make_aggregate_for(*call.function, call.args);
    } else {
      function = find_window_function(call.function->name);
    }
  }

  ColumnId id;
  std::vector<CompiledExpr> args;
  std::optional<CompiledExpr> filter;
  // One of these is set.
  std::unique_ptr<Aggregate> aggregate;
  WindowFunction function = nullptr;
};

// One call's progress through a partition.
class WindowCallState {
 public:
  explicit WindowCallState(const CompiledWindowCall& code)
      : code_(code), args_{.count = code.args.size()} {}

  void start_partition() {
    args_.values.clear();
    args_memory_.reset();
    is_included_.clear();
    state_ = nullptr;
  }

  void note_row(Evaluator& evaluate) {
    const bool is_included = evaluate.holds(code_.filter);
    is_included_.push_back(is_included);
    for (const CompiledExpr& arg : code_.args) {
      args_.values.push_back(is_included ? evaluate(arg).copy_to(args_memory_) : Value());
    }
  }

  void emit(const WindowPosition& at, Evaluator& evaluate) {
    evaluate.frame()[code_.id] =
        code_.function != nullptr ? code_.function(at, args_) : aggregate(at, evaluate.context());
  }

 private:
  // A frame that only grows adds to the last row's state. Any other starts over.
  Value aggregate(const WindowPosition& at, EvalContext& context) {
    const bool only_grew = state_ != nullptr && at.exclusion == WindowFrame::Exclusion::kNone &&
                           at.frame.begin == added_.begin && at.frame.end >= added_.end;
    if (!only_grew) {
      state_memory_.reset();
      // Never empty, so that it is never null.
      state_ = state_memory_.allocate_array<char>(code_.aggregate->state_size() + 1).data();
      added_ = {at.frame.begin, at.frame.begin};
    }
    for (; added_.end < at.frame.end; ++added_.end) {
      if (!is_included_[added_.end] || at.excludes(added_.end)) continue;
      code_.aggregate->add(state_, args_.of(added_.end), state_memory_, context);
    }
    return code_.aggregate->finish(state_, context);
  }

  const CompiledWindowCall& code_;
  WindowArguments args_;
  Arena args_memory_;
  // By row: whether it passes FILTER.
  std::vector<bool> is_included_;
  char* state_ = nullptr;
  Arena state_memory_;
  RowSpan added_;
};

class WindowOperator final : public Operator {
 public:
  struct Code {
    std::vector<CompiledWindowCall> calls;
    RowKey partition_key;
    RowKey order_key;
    CompiledFrame frame;
    WindowFrame::Exclusion exclusion = WindowFrame::Exclusion::kNone;
    std::vector<ColumnId> columns;
    StepPtr input;
  };

  WindowOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        input_(runtime.open(code.input)),
        evaluate_(runtime),
        frames_(code.frame, partition_, runtime) {
    for (const CompiledWindowCall& call : code.calls) calls_.emplace_back(call);
  }

  void restart() override {
    rows_.clear();
    position_ = 0;
    input_->restart();
    has_next_partition_ = input_->next();
    if (has_next_partition_) pack_columns(code_.columns, runtime_.frame(), lookahead_);
  }

  bool next() override {
    runtime_.interrupt().check();
    if (position_ == rows_.size()) {
      if (!has_next_partition_) return false;
      read_partition();
    }
    const std::size_t row = position_++;
    rows_.load(row, code_.columns, runtime_.frame());
    evaluate_.reset();
    const WindowPosition at{partition_, row, frames_.find(row), code_.exclusion};
    for (WindowCallState& call : calls_) call.emit(at, evaluate_);
    return true;
  }

 private:
  void read_partition() {
    rows_.clear();
    position_ = 0;
    partition_.groups.clear();
    partition_.group_of.clear();
    frames_.start_partition();
    for (WindowCallState& call : calls_) call.start_partition();

    unpack_columns(lookahead_, code_.columns, runtime_.frame());
    code_.partition_key.encode(evaluate_, partition_key_);
    do {
      add_row();
      has_next_partition_ = input_->next();
      if (!has_next_partition_) return;
      code_.partition_key.encode(evaluate_, key_);
    } while (key_ == partition_key_);
    pack_columns(code_.columns, runtime_.frame(), lookahead_);
  }

  void add_row() {
    const std::size_t row = rows_.size();
    rows_.add(code_.columns, runtime_.frame());
    evaluate_.reset();
    code_.order_key.encode(evaluate_, key_);
    if (row == 0 || key_ != peer_key_) {
      partition_.groups.push_back({row, row});
      peer_key_.swap(key_);
    }
    ++partition_.groups.back().end;
    partition_.group_of.push_back(partition_.groups.size() - 1);
    frames_.note_row();
    for (WindowCallState& call : calls_) call.note_row(evaluate_);
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  RowStore rows_;
  std::size_t position_ = 0;
  WindowPartition partition_;
  FrameFinder frames_;
  std::vector<WindowCallState> calls_;

  bool has_next_partition_ = false;
  // The next partition's first row.
  std::string lookahead_;
  std::string partition_key_;
  std::string peer_key_;
  std::string key_;
};

}  // namespace

StepPtr compile_step(const plan::WindowAggregate& operation, const PlanNode& node,
                     Compiler& compiler) {
  const Window& window = operation.window;
  std::vector<CompiledWindowCall> calls;
  for (const WindowCall& call : window.calls) calls.emplace_back(compiler, call);
  return make_step<WindowOperator>({std::move(calls), RowKey(compiler, window.partition_by),
                                    RowKey(compiler, window.order_by),
                                    CompiledFrame(compiler, window), window.frame.exclusion,
                                    compiler.needed_from(node.inputs[0]), compiler.input_of(node)});
}

}  // namespace sw
