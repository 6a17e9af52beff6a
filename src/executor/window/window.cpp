// Computes window calls, storing one partition at a time.
#include "executor/operators/accumulator.h"
#include "executor/runtime/saved_columns.h"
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
      function = window_function_of(call.function->support.window);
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
  WindowCallState(const CompiledWindowCall& code, const Runtime& runtime)
      : code_(code), row_(code.args.size() + (code.filter ? 1 : 0)), args_(row_.size(), runtime) {}

  void start_partition() {
    args_.clear();
    state_ = nullptr;
  }

  void note_row(Evaluator& evaluate) {
    const bool is_included = evaluate.holds(code_.filter);
    for (std::size_t i = 0; i < code_.args.size(); ++i) {
      row_[i] = is_included ? evaluate(code_.args[i]) : Value();
    }
    if (code_.filter) row_.back() = Value::from_bool(is_included);
    args_.add(row_);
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
      const Row row = args_.of(added_.end);
      if ((code_.filter && !row.back().is_true()) || at.excludes(added_.end)) continue;
      code_.aggregate->add(state_, row.first(code_.args.size()), state_memory_, context);
    }
    return code_.aggregate->finish(state_, context);
  }

  const CompiledWindowCall& code_;
  // The arguments and then, if there is a FILTER, whether the row passes it.
  std::vector<Value> row_;
  PartitionValues args_;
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
        rows_(runtime),
        partition_(runtime),
        frames_(code.frame, partition_, runtime) {
    for (const CompiledWindowCall& call : code.calls) calls_.emplace_back(call, runtime);
  }

  void restart() override {
    next_partition_row_.restore(runtime_.frame());
    frames_.restart();
    rows_.clear();
    cursor_.restart();
    input_->restart();
    has_input_row_ = input_->next();
  }

  bool next() override {
    runtime_.interrupt().check();
    if (cursor_.position() == rows_.size()) {
      if (!has_input_row_) return false;
      read_partition();
    }
    at_.row = cursor_.position();
    cursor_.next(rows_, code_.columns, runtime_.frame());
    if (at_.row == at_.peers.end) at_.peers = partition_.group(++at_.group);
    at_.frame = frames_.find(at_);
    evaluate_.reset();
    for (WindowCallState& call : calls_) call.emit(at_, evaluate_);
    return true;
  }

 private:
  void read_partition() {
    next_partition_row_.restore(runtime_.frame());
    rows_.clear();
    cursor_.restart();
    partition_.clear();
    frames_.start_partition();
    for (WindowCallState& call : calls_) call.start_partition();

    code_.partition_key.encode(evaluate_, partition_key_);
    do {
      add_row();
      has_input_row_ = input_->next();
      if (has_input_row_) code_.partition_key.encode(evaluate_, key_);
    } while (has_input_row_ && key_ == partition_key_);
    if (has_input_row_) next_partition_row_.save(code_.columns, runtime_.frame());

    partition_.end_group(rows_.size());
    at_ = {.partition_size = partition_.size(),
           .peers = partition_.group(0),
           .exclusion = code_.exclusion};
  }

  void add_row() {
    evaluate_.reset();
    code_.order_key.encode(evaluate_, key_);
    if (rows_.size() > 0 && key_ != peer_key_) partition_.end_group(rows_.size());
    peer_key_.swap(key_);
    rows_.add(code_.columns, runtime_.frame());
    frames_.note_row();
    for (WindowCallState& call : calls_) call.note_row(evaluate_);
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  RowStore rows_;
  RowCursor cursor_;
  WindowPartition partition_;
  WindowPosition at_;
  FrameFinder frames_;
  std::vector<WindowCallState> calls_;

  bool has_input_row_ = false;
  SavedColumns next_partition_row_;
  KeyBuffer partition_key_;
  KeyBuffer peer_key_;
  KeyBuffer key_;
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
