// Set-returning functions, in FROM or in a select list. Several run in lockstep.
#include <algorithm>

#include "executor/steps.h"
#include "expr/cast.h"
#include "expr/function.h"
#include "types/container/composite_fields.h"

namespace sw {

namespace {

struct CompiledSetCall {
  const FunctionCall& bound;
  // Null if the call is an ordinary expression, which is then the only one of `args`.
  const Function* function = nullptr;
  std::vector<CompiledExpr> args;
  // In a select list, a function with several output columns gives a record of them. Else zero.
  std::size_t record_fields = 0;
};

// The rows of one call.
class SetCallCursor {
 public:
  SetCallCursor(const CompiledSetCall& code, Runtime& runtime)
      : code_(code),
        args_(runtime.allocate<Value>(code.args.size())),
        row_(runtime.allocate<Value>(
            std::max({code.bound.columns.size(), code.record_fields, std::size_t{1}}))) {}

  void close() { rows_.reset(); }

  // The evaluator must not be reset until the call is closed.
  void open(Evaluator& evaluate) {
    for (std::size_t i = 0; i < args_.size(); ++i) args_[i] = evaluate(code_.args[i]);
    is_open_ = true;
    if (code_.function == nullptr) return;
    is_open_ = !code_.function->is_strict || std::ranges::none_of(args_, &Value::is_null);
    if (is_open_) rows_ = code_.function->open_rows({args_, *code_.bound.call, evaluate.context()});
  }

  // Past the end, it sets the columns to NULL.
  bool next(Evaluator& evaluate) {
    bool found = is_open_;
    if (code_.function == nullptr) {
      row_[0] = args_[0];
      is_open_ = false;
    } else if (is_open_) {
      const std::span<Value> outputs =
          code_.bound.attributes || code_.bound.splits_record ? row_.first(1) : row_;
      found = is_open_ = rows_->next(outputs, evaluate.context());
    }
    if (found && code_.bound.attributes) split_composite(row_[0]);
    if (found && code_.bound.splits_record) split_record(row_[0], evaluate.context());
    if (found && code_.record_fields > 0) row_[0] = pack_record(evaluate.arena());
    for (std::size_t i = 0; i < code_.bound.columns.size(); ++i) {
      evaluate.frame()[code_.bound.columns[i].id] = found ? row_[i] : Value();
    }
    return found;
  }

 private:
  void split_composite(Value composite) {
    CompositeReader fields(composite.is_null() ? Value::from_bytes("") : composite);
    for (std::size_t i = 0; i < code_.bound.columns.size(); ++i) {
      row_[i] = fields.read(code_.bound.attributes->at(i), *code_.bound.columns[i].type.type);
    }
  }

  void split_record(Value record, EvalContext& context) {
    std::ranges::fill(row_, Value());
    if (record.is_null()) return;
    const std::vector<RecordField> fields = record_fields(record);
    if (fields.size() != code_.bound.columns.size()) {
      throw record_mismatch(
          fmt::format("Returned row contains {} attributes, but query expects {}.", fields.size(),
                      code_.bound.columns.size()));
    }
    conversions_.resize(fields.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const ColumnType wanted = code_.bound.columns[i].type;
      row_[i] = wanted == ColumnType{fields[i].type}
                    ? fields[i].value
                    : conversion_of(i, *fields[i].type).evaluate({&fields[i].value, 1}, context);
    }
  }

  const CompiledExpr& conversion_of(std::size_t column, const Type& given) {
    auto& [from, conversion] = conversions_[column];
    if (from == &given) return *conversion;
    const ColumnType wanted = code_.bound.columns[column].type;
    if (!can_cast(given, *wanted.type, CastContext::kAssignment)) {
      throw record_mismatch(
          fmt::format("Returned type {} at ordinal position {}, but query expects {}.",
                      given.display_name(), column + 1, display_name(wanted)));
    }
    conversion.emplace(make_cast(make_column({&given}, 0), wanted, false));
    from = &given;
    return *conversion;
  }

  static SqlError record_mismatch(std::string detail) {
    return SqlError(SqlState::kDatatypeMismatch,
                    "function return row and query-specified return row do not match")
        .detail(std::move(detail));
  }

  Value pack_record(Arena& arena) const {
    const std::span<RecordField> fields = arena.allocate_array<RecordField>(row_.size());
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Function::OutputColumn& column = code_.function->output_columns[i];
      fields[i] = {column.name, column.type, row_[i]};
    }
    return make_record(fields, arena);
  }

  const CompiledSetCall& code_;
  std::span<Value> args_;
  std::span<Value> row_;
  std::unique_ptr<FunctionRows> rows_;
  // For each column, from the type that a record last had there.
  std::vector<std::pair<const Type*, std::optional<CompiledExpr>>> conversions_;
  bool is_open_ = false;
};

class FunctionScanOperator final : public Operator {
 public:
  struct Code {
    std::vector<CompiledSetCall> calls;
    std::optional<ColumnId> ordinality;
    StepPtr input;
  };

  FunctionScanOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        input_(runtime.open(code.input)),
        evaluate_args_(runtime),
        evaluate_row_(runtime) {
    for (const CompiledSetCall& call : code.calls) cursors_.emplace_back(call, runtime);
  }

  void restart() override {
    is_open_ = false;
    if (input_ == nullptr) {
      open_calls();
    } else {
      input_->restart();
    }
  }

  bool next() override {
    runtime_.interrupt().check();
    while (!is_open_ || !next_of_calls()) {
      if (input_ == nullptr || !input_->next()) return false;
      open_calls();
    }
    if (code_.ordinality) runtime_.frame()[*code_.ordinality] = Value::from_int(++row_number_);
    return true;
  }

 private:
  void open_calls() {
    for (SetCallCursor& cursor : cursors_) cursor.close();
    evaluate_args_.reset();
    for (SetCallCursor& cursor : cursors_) cursor.open(evaluate_args_);
    is_open_ = true;
    row_number_ = 0;
  }

  bool next_of_calls() {
    evaluate_row_.reset();
    bool found = false;
    for (SetCallCursor& cursor : cursors_) found |= cursor.next(evaluate_row_);
    return found;
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_args_;
  Evaluator evaluate_row_;
  std::vector<SetCallCursor> cursors_;
  bool is_open_ = false;
  std::int64_t row_number_ = 0;
};

CompiledSetCall compile_set_call(const FunctionCall& call, Compiler& compiler) {
  const Function* function = function_of(*call.call);
  if (function == nullptr || function->kind != Function::Kind::kSetReturning) {
    return {call, nullptr, {compiler.expr(call.call)}};
  }
  const std::size_t width =
      call.attributes || function->is_user_defined ? 0 : function->output_columns.size();
  return {call, function, compiler.exprs(call.call->args), width > call.columns.size() ? width : 0};
}

}  // namespace

StepPtr compile_step(const plan::FunctionScan& scan, const PlanNode& node, Compiler& compiler) {
  std::vector<CompiledSetCall> calls;
  for (const FunctionCall& call : scan.functions.calls) {
    calls.push_back(compile_set_call(call, compiler));
  }
  return make_step<FunctionScanOperator>(
      {std::move(calls), scan.functions.ordinality, compiler.input_of(node)});
}

}  // namespace sw
