// A hash join. If the inner side outgrows work_mem, both sides are sorted by key, which spills, and
// joined in batches: each is a range of keys whose inner rows fit. One key's rows are never split.
#include "executor/joins/join_table.h"
#include "executor/runtime/row_key.h"
#include "executor/runtime/row_store.h"
#include "executor/steps.h"
#include "sort/sorter.h"

namespace sw {

namespace {

// Stands for every key that has a NULL. It is stored, for an outer join to find, but never sought.
// No real key looks like it, since its first byte would mean NULL.
constexpr Bytes kNullJoinKey = "\xFF";

// One side's rows in key order, with one row of lookahead.
struct SortedSide {
  explicit SortedSide(Runtime& runtime)
      : sorter(runtime.context().temp_space, runtime.work_mem_bytes(), &runtime.interrupt()) {}

  void start() {
    sorter.sort();
    advance();
  }
  void advance() { has_record = sorter.next(record); }

  Sorter sorter;
  SortRecord record;
  bool has_record = false;
};

class HashJoinOperator final : public Operator {
 public:
  struct Side {
    std::vector<ColumnId> columns;
    RowKey key;
    StepPtr step;
  };

  struct Code {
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
        evaluate_(runtime) {}

  void restart() override {
    table_.clear();
    sorted_inner_.reset();
    sorted_outer_.reset();
    has_outer_row_ = false;
    is_probing_ = true;
    unmatched_position_ = 0;

    read_inner_side();
    if (!sorted_inner_ && table_.size() == 0 && !keeps_unmatched_outer()) {
      is_probing_ = false;
      return;
    }
    outer_->restart();
    if (sorted_inner_) sort_outer_side();
  }

  bool next() override {
    while (true) {
      if (is_probing_ && next_probed_row()) return true;
      is_probing_ = false;
      if (keeps_unmatched_inner() && next_unmatched_inner_row()) return true;
      if (!sorted_inner_ || !sorted_inner_->has_record) return false;
      load_batch();
    }
  }

 private:
  using enum plan::JoinKind;

  bool keeps_unmatched_outer() const {
    return code_.kind == kLeft || code_.kind == kFull || code_.kind == kAnti;
  }
  bool keeps_unmatched_inner() const { return code_.kind == kRight || code_.kind == kFull; }

  // Sets `key_`, and returns whether the row could match.
  bool encode_key(const Side& side) {
    evaluate_.reset();
    if (side.key.encode(evaluate_, key_)) return true;
    key_ = kNullJoinKey;
    return false;
  }

  void read_inner_side() {
    for (inner_->restart(); inner_->next();) {
      if (!encode_key(code_.inner) && !keeps_unmatched_inner()) continue;
      const Bytes row = pack_columns(code_.inner.columns, runtime_.frame(), packed_);
      if (sorted_inner_) {
        sorted_inner_->sorter.add(key_, row);
        continue;
      }
      table_.add(key_, row);
      if (table_.memory_bytes() > runtime_.work_mem_bytes()) spill_table();
    }
  }

  void spill_table() {
    Sorter& sorter = sorted_inner_.emplace(runtime_).sorter;
    table_.for_each([&](Bytes key, Bytes row) { sorter.add(key, row); });
    table_.clear();
  }

  void sort_outer_side() {
    Sorter& sorter = sorted_outer_.emplace(runtime_).sorter;
    while (outer_->next()) {
      if (!encode_key(code_.outer) && !keeps_unmatched_outer()) continue;
      sorter.add(key_, pack_columns(code_.outer.columns, runtime_.frame(), packed_));
    }
    sorted_outer_->start();
    sorted_inner_->start();
    load_batch();
  }

  void load_batch() {
    table_.clear();
    SortedSide& inner = *sorted_inner_;
    do {
      table_.add(inner.record.key, inner.record.payload);
      key_ = inner.record.key;
      inner.advance();
    } while (inner.has_record &&
             (inner.record.key == key_ || table_.memory_bytes() <= runtime_.work_mem_bytes()));
    is_probing_ = true;
    unmatched_position_ = 0;
  }

  // Returns false at the end of the batch.
  bool next_outer_row() {
    if (sorted_outer_) {
      SortedSide& outer = *sorted_outer_;
      const SortedSide& later = *sorted_inner_;
      if (!outer.has_record || (later.has_record && outer.record.key >= later.record.key)) {
        return false;
      }
      key_ = outer.record.key;
      packed_ = outer.record.payload;
      unpack_columns(packed_, code_.outer.columns, runtime_.frame());
      outer.advance();
    } else {
      if (!outer_->next()) return false;
      encode_key(code_.outer);
    }
    candidate_ = key_ == kNullJoinKey ? JoinTable::kEnd : table_.find(key_);
    has_outer_row_ = true;
    has_matched_ = false;
    return true;
  }

  bool next_match() {
    while (candidate_ != JoinTable::kEnd) {
      runtime_.interrupt().check();
      JoinTable::Entry& entry = table_[candidate_];
      candidate_ = entry.next;
      unpack_columns(entry.row, code_.inner.columns, runtime_.frame());
      evaluate_.reset();
      if (evaluate_.holds(code_.condition)) {
        entry.is_matched = true;
        return true;
      }
    }
    return false;
  }

  bool next_probed_row() {
    while (has_outer_row_ || next_outer_row()) {
      if (next_match()) {
        has_matched_ = true;
        if (code_.kind == kSemi || code_.kind == kAnti) has_outer_row_ = false;
        if (code_.kind != kAnti) return true;
        continue;
      }
      has_outer_row_ = false;
      if (!has_matched_ && keeps_unmatched_outer()) {
        set_null(code_.inner.columns, runtime_.frame());
        return true;
      }
    }
    return false;
  }

  bool next_unmatched_inner_row() {
    while (unmatched_position_ < table_.size()) {
      const JoinTable::Entry& entry = table_[unmatched_position_++];
      if (entry.is_matched) continue;
      set_null(code_.outer.columns, runtime_.frame());
      unpack_columns(entry.row, code_.inner.columns, runtime_.frame());
      return true;
    }
    return false;
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr outer_;
  OperatorPtr inner_;
  Evaluator evaluate_;
  JoinTable table_;
  // Both are set if the join has spilled.
  std::optional<SortedSide> sorted_inner_;
  std::optional<SortedSide> sorted_outer_;

  bool is_probing_ = false;
  bool has_outer_row_ = false;
  bool has_matched_ = false;
  std::uint32_t candidate_ = JoinTable::kEnd;
  std::size_t unmatched_position_ = 0;
  std::string key_;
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
  return make_step<HashJoinOperator>({join.kind, compiler.optional_expr(join.condition),
                                      compile_side(node.inputs[1], inner_keys),
                                      compile_side(node.inputs[0], outer_keys)});
}

}  // namespace sw
