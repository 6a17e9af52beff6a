// A hash join. If the inner side does not fit in memory, both sides are divided into batches by
// key, and each pair of batches is joined in the same way. One key's rows are never divided.
#include "executor/joins/join_loop.h"
#include "executor/joins/join_table.h"
#include "executor/runtime/row_key.h"
#include "executor/runtime/row_store.h"
#include "executor/steps.h"
#include "types/builtin_types.h"

namespace sw {

namespace {

class HashJoinOperator final : public Operator {
 public:
  struct Side {
    std::vector<ColumnId> columns;
    RowKey key;
    StepPtr step;
  };

  struct Code {
    const PlanNode& node;
    plan::JoinKind kind = plan::JoinKind::kInner;
    std::optional<CompiledExpr> condition;
    Side inner;
    Side outer;
  };

  HashJoinOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        outer_(runtime.open(code.outer.step)),
        inner_(runtime.open(code.inner.step)),
        evaluate_(runtime),
        loop_(code.kind) {}

  void restart() override {
    batch_.reset();
    pending_.clear();
    inner_->restart();
    start_pass();
  }

  bool next() override {
    while (true) {
      if (is_probing_ && loop_.next(*this)) return true;
      is_probing_ = false;
      if (keeps_unmatched_inner(code_.kind) && next_unmatched_inner_row()) return true;
      if (pending_.empty()) return false;
      batch_ = std::move(pending_.back());
      pending_.pop_back();
      start_pass();
    }
  }

 private:
  friend class sw::JoinLoop;

  struct BatchPair {
    HashBatch inner;
    HashBatch outer;
    unsigned depth = 0;
    // False if the last division left it whole, as it does the rows of one key.
    bool may_divide = true;
  };

  // Stores the inner rows and prepares to probe, or else divides both sides.
  void start_pass() {
    table_.clear();
    loop_.restart();
    unmatched_position_ = 0;
    is_probing_ = false;
    const bool may_divide = !batch_ || batch_->may_divide;
    for (KeyedRow keyed; read_inner_row(keyed);) {
      table_.add(keyed);
      if (may_divide && table_.memory_bytes() > runtime_.hash_mem_bytes()) return divide();
    }
    if (table_.entries().empty() && !keeps_unmatched_outer(code_.kind)) return;
    table_.link();
    if (!batch_) outer_->restart();
    is_probing_ = true;
  }

  void divide() {
    const unsigned depth = batch_ ? batch_->depth + 1 : 0;
    HashBatcher inner(runtime_, depth);
    for (const JoinTable::Entry* entry : table_.entries()) inner.add({entry->key(), entry->row()});
    table_.clear();
    for (KeyedRow keyed; read_inner_row(keyed);) inner.add(keyed);
    std::vector<HashBatch> inner_batches = inner.finish();

    HashBatcher outer(runtime_, depth);
    if (!batch_) outer_->restart();
    for (KeyedRow keyed; read_outer_row(keyed);) outer.add(keyed);
    std::vector<HashBatch> outer_batches = outer.finish();

    for (std::size_t i = 0; i < inner_batches.size(); ++i) {
      const bool has_shrunk = !batch_ || inner_batches[i].size() < batch_->inner.size();
      pending_.push_back(
          {std::move(inner_batches[i]), std::move(outer_batches[i]), depth, has_shrunk});
    }
    runtime_.note_spill(code_.node, inner.spilled_bytes() + outer.spilled_bytes());
  }

  bool read_inner_row(KeyedRow& keyed) {
    if (batch_) return read_batch(batch_->inner, keyed);
    return read_input(*inner_, code_.inner, keeps_unmatched_inner(code_.kind), keyed);
  }

  bool read_outer_row(KeyedRow& keyed) {
    if (batch_) return read_batch(batch_->outer, keyed);
    return read_input(*outer_, code_.outer, keeps_unmatched_outer(code_.kind), keyed);
  }

  bool read_batch(HashBatch& batch, KeyedRow& keyed) {
    runtime_.interrupt().check();
    return batch.next(keyed);
  }

  bool read_input(Operator& input, const Side& side, bool keeps_unmatched, KeyedRow& keyed) {
    do {
      if (!input.next()) return false;
    } while (!encode_key(side) && !keeps_unmatched);
    keyed = {key_.bytes(), pack_columns(side.columns, runtime_.frame(), packed_)};
    return true;
  }

  // Returns false if the key has a NULL, and then makes one that no other row has: a NULL and a
  // serial number. So it matches nothing, and such rows spread over the buckets and the batches.
  bool encode_key(const Side& side) {
    evaluate_.reset();
    if (side.key.encode(evaluate_, key_)) return true;
    const KeyColumn serial{int8_type()};
    key_.clear();
    key_.append(serial, Value());
    key_.append(serial, Value::from_int(++null_key_count_));
    return false;
  }

  bool next_outer_row() {
    KeyedRow keyed;
    if (batch_) {
      if (!read_batch(batch_->outer, keyed)) return false;
      unpack_columns(keyed.row, code_.outer.columns, runtime_.frame());
    } else {
      if (!outer_->next()) return false;
      encode_key(code_.outer);
      keyed.key = key_.bytes();
    }
    search_ = JoinTable::Search(table_, keyed.key);
    return true;
  }

  bool next_match() {
    using enum plan::JoinKind;
    const bool matches_once = code_.kind == kRightSemi || code_.kind == kRightAnti;
    while (JoinTable::Entry* const entry = search_.next()) {
      runtime_.interrupt().check();
      if (matches_once && entry->is_matched) {
        // Without a condition, the row that matched this entry matched all those of its key.
        if (!code_.condition) return false;
        continue;
      }
      unpack_columns(entry->row(), code_.inner.columns, runtime_.frame());
      evaluate_.reset();
      if (!evaluate_.holds(code_.condition)) continue;
      entry->is_matched = true;
      return true;
    }
    return false;
  }

  void pad_inner() { set_null(code_.inner.columns, runtime_.frame()); }

  bool next_unmatched_inner_row() {
    while (unmatched_position_ < table_.entries().size()) {
      runtime_.interrupt().check();
      const JoinTable::Entry& entry = *table_.entries()[unmatched_position_++];
      if (entry.is_matched) continue;
      set_null(code_.outer.columns, runtime_.frame());
      unpack_columns(entry.row(), code_.inner.columns, runtime_.frame());
      return true;
    }
    return false;
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr outer_;
  OperatorPtr inner_;
  Evaluator evaluate_;
  JoinLoop loop_;
  JoinTable table_;
  JoinTable::Search search_;
  bool is_probing_ = false;
  std::size_t unmatched_position_ = 0;

  // The rows come from the inputs unless this is set.
  std::optional<BatchPair> batch_;
  std::vector<BatchPair> pending_;

  std::int64_t null_key_count_ = 0;
  KeyBuffer key_;
  std::string packed_;
};

}  // namespace

StepPtr compile_step(const plan::HashJoin& join, const PlanNode& node, Compiler& compiler) {
  std::vector<ExprPtr> outer_keys;
  std::vector<ExprPtr> inner_keys;
  for (const plan::EqualPair& pair : join.keys) {
    outer_keys.push_back(pair.outer);
    inner_keys.push_back(pair.inner);
  }
  const auto compile_side = [&](const PlanPtr& side, const std::vector<ExprPtr>& keys) {
    return HashJoinOperator::Side{compiler.needed_from(side), RowKey(compiler, keys),
                                  compiler.step(side)};
  };
  return make_step<HashJoinOperator>({node, join.kind, compiler.optional_expr(join.condition),
                                      compile_side(node.inputs[1], inner_keys),
                                      compile_side(node.inputs[0], outer_keys)});
}

}  // namespace sw
