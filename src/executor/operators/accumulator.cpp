#include "executor/operators/accumulator.h"

#include <algorithm>
#include <cstring>

#include "expr/user_function.h"
#include "types/array.h"

namespace sw {

namespace {

// With DISTINCT, ORDER BY names only arguments, so equal keys mean equal arguments.
std::vector<SortKey> argument_order(const AggregateCall& call) {
  std::vector<SortKey> keys = call.order_by;
  if (call.distinct) {
    for (const ExprPtr& arg : call.args) keys.push_back({.value = arg});
  }
  return keys;
}

}  // namespace

std::unique_ptr<Aggregate> make_aggregate_for(const Function& function,
                                              std::span<const ExprPtr> args) {
  std::vector<const Type*> types;
  for (const ExprPtr& arg : args) types.push_back(arg->type.type);
  if (const UserFunction* users = as_user_function(&function)) {
    return make_user_aggregate(*users, types);
  }
  return function.make_aggregate(types);
}

CompiledAggregates::CompiledAggregates(Compiler& compiler, std::span<const AggregateCall> bound) {
  for (const AggregateCall& call : bound) {
    calls.push_back({call.id, make_aggregate_for(*call.function, call.args), state_bytes,
                     compiler.exprs(call.args), compiler.optional_expr(call.filter),
                     RowKey(compiler, argument_order(call)), call.distinct});
    state_bytes += calls.back().aggregate->state_size();
    max_args = std::max(max_args, call.args.size());
  }
}

Accumulator::Accumulator(const CompiledAggregates& code, Runtime& runtime)
    : code_(code), evaluate_(runtime), args_(runtime.allocate<Value>(code.max_args)) {
  for (std::size_t call = 0; call < code.calls.size(); ++call) {
    if (code.calls[call].order.empty()) continue;
    sorters_.resize(code.calls.size());
    sorters_[call] = runtime.make_sorter();
  }
}

void Accumulator::add(char* states) {
  evaluate_.reset();
  for (std::size_t index = 0; index < code_.calls.size(); ++index) {
    const CompiledAggregates::Call& call = code_.calls[index];
    if (!evaluate_.holds(call.filter)) continue;
    const std::span<Value> args = args_.first(call.args.size());
    for (std::size_t i = 0; i < args.size(); ++i) args[i] = evaluate_(call.args[i]);
    if (call.order.empty()) {
      call.aggregate->add(states + call.state_offset, args, memory_, evaluate_.context());
    } else {
      set_aside(index, args);
    }
  }
}

void Accumulator::set_aside(std::size_t call, Row args) {
  code_.calls[call].order.encode(evaluate_, key_);
  payload_.clear();
  for (const Value arg : args) append_element(arg, payload_);
  sorters_[call]->add(key_.bytes(), payload_);
}

void Accumulator::add_sorted(std::size_t call, char* state) {
  const CompiledAggregates::Call& code = code_.calls[call];
  const std::span<Value> args = args_.first(code.args.size());
  Sorter& sorter = *sorters_[call];
  sorter.sort();
  last_key_.clear();
  for (SortRecord record; sorter.next(record); evaluate_.reset()) {
    if (code.distinct && record.key == last_key_) continue;
    last_key_ = record.key;
    ByteReader in(record.payload);
    for (Value& arg : args) arg = read_element(in);
    code.aggregate->add(state, args, memory_, evaluate_.context());
  }
  sorter.reset();
}

void Accumulator::finish(char* states) {
  for (std::size_t call = 0; call < sorters_.size(); ++call) {
    if (sorters_[call]) add_sorted(call, states + code_.calls[call].state_offset);
  }
  evaluate_.reset();
  for (const CompiledAggregates::Call& call : code_.calls) {
    evaluate_.frame()[call.id] =
        call.aggregate->finish(states + call.state_offset, evaluate_.context());
  }
}

}  // namespace sw
