#include "executor/scans/index_search.h"

#include "table/table_index.h"
#include "types/array.h"

namespace sw {

CompiledIndexConditions::CompiledIndexConditions(Compiler& compiler,
                                                 const plan::IndexConditions& planned)
    : conditions(planned) {
  for (const plan::IndexCondition& condition : conditions) {
    arguments.push_back(compiler.optional_expr(condition.argument));
  }
}

IndexSearch::IndexSearch(const IndexEntry& index, const CursorOptions& options, Runtime& runtime)
    : runtime_(runtime),
      evaluate_(runtime),
      cursor_(index.index->index().open_cursor(options)),
      tally_(index.index->scans()) {}

void IndexSearch::seek_nearest(const CompiledIndexConditions& code, const plan::NearestFirst& order,
                               const CompiledExpr& argument) {
  const std::span<const ScanKey> keys = make_keys(code);
  cursor_->seek_nearest(keys, {order.column, evaluate_(argument), order.argument->type.type});
}

std::span<const ScanKey> IndexSearch::make_keys(const CompiledIndexConditions& code) {
  ++tally_.scans;
  evaluate_.reset();
  const std::size_t count = code.conditions.size();
  if (keys_.size() < count) keys_ = runtime_.allocate<ScanKey>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const plan::IndexCondition& condition = code.conditions[i];
    const Value argument = code.arguments[i] ? evaluate_(*code.arguments[i]) : Value();
    ScanKey& key = keys_[i];
    key = {.column = condition.column, .op = condition.op, .strategy = condition.strategy};
    if (key.op == ScanKey::Op::kOperator) key.argument_type = condition.argument->type.type;
    if (const SessionFacts* session = evaluate_.context().session; session && key.argument_type) {
      key.threshold = session->similarity_threshold(key.strategy);
    }
    if (key.op != ScanKey::Op::kIn) {
      key.argument = argument;
    } else if (!argument.is_null()) {
      key.list = ArrayView(argument).to_values(evaluate_.arena());
    }
  }
  return keys_.first(count);
}

}  // namespace sw
