// Grouping, of adjacent rows or by hashing.
#include "executor/operators/accumulator.h"
#include "executor/runtime/hash_batches.h"
#include "executor/runtime/key_table.h"
#include "executor/runtime/row_store.h"
#include "executor/steps.h"

namespace sw {

namespace {

struct GroupingCode {
  GroupingCode(const plan::Aggregate& aggregate, const PlanNode& plan_node, Compiler& compiler)
      : node(plan_node),
        key_columns(compiler.columns(aggregate.keys)),
        key(compiler, aggregate.keys),
        aggregates(compiler, aggregate.calls),
        input_columns(compiler.needed_from(node.inputs[0])),
        input(compiler.input_of(node)) {}

  // A group is the values of its key columns, and then the states of its aggregates.
  std::size_t key_bytes() const { return key_columns.size() * sizeof(Value); }
  std::size_t group_bytes() const { return key_bytes() + aggregates.state_bytes; }

  const PlanNode& node;
  // Those of the keys that are read later.
  std::vector<CompiledColumn> key_columns;
  RowKey key;
  CompiledAggregates aggregates;
  std::vector<ColumnId> input_columns;
  StepPtr input;
};

// What every strategy does with a group.
class GroupingOperator : public Operator {
 public:
  using Code = GroupingCode;

  GroupingOperator(const Code& code, Runtime& runtime)
      : code_(code),
        runtime_(runtime),
        input_(runtime.open(code.input)),
        evaluate_(runtime),
        accumulator_(code.aggregates, runtime) {}

 protected:
  // For the frame's row. A key keeps the spelling that it has in the group's first row.
  void start_group(char* group) {
    for (std::size_t i = 0; i < code_.key_columns.size(); ++i) {
      store(group + i * sizeof(Value),
            evaluate_(code_.key_columns[i].value).copy_to(accumulator_.memory()));
    }
  }

  // Forgets the last group.
  char* start_only_group() {
    accumulator_.memory().reset();
    char* const group = accumulator_.memory().allocate_array<char>(code_.group_bytes()).data();
    start_group(group);
    return group;
  }

  void add_to(char* group) { accumulator_.add(group + code_.key_bytes()); }

  void emit(char* group) {
    accumulator_.finish(group + code_.key_bytes());
    for (std::size_t i = 0; i < code_.key_columns.size(); ++i) {
      runtime_.frame()[code_.key_columns[i].id] = load<Value>(group + i * sizeof(Value));
    }
  }

  bool read_input() {
    if (!input_->next()) return false;
    evaluate_.reset();
    code_.key.encode(evaluate_, key_);
    return true;
  }

  const Code& code_;
  Runtime& runtime_;
  OperatorPtr input_;
  Evaluator evaluate_;
  Accumulator accumulator_;
  KeyBuffer key_;
};

class PlainAggregateOperator final : public GroupingOperator {
 public:
  using GroupingOperator::GroupingOperator;

  void restart() override { is_done_ = false; }

  bool next() override {
    if (std::exchange(is_done_, true)) return false;
    char* const group = start_only_group();
    for (input_->restart(); input_->next();) add_to(group);
    emit(group);
    return true;
  }

 private:
  bool is_done_ = false;
};

class SortedAggregateOperator final : public GroupingOperator {
 public:
  using GroupingOperator::GroupingOperator;

  void restart() override {
    input_->restart();
    has_row_ = read_input();
  }

  bool next() override {
    if (!has_row_) return false;
    char* const group = start_only_group();
    group_key_.swap(key_);
    do {
      add_to(group);
      has_row_ = read_input();
    } while (has_row_ && key_ == group_key_);
    emit(group);
    return true;
  }

 private:
  // Whether the next group's first row is in the frame.
  bool has_row_ = false;
  KeyBuffer group_key_;
};

// Once the table is full, rows of groups that it lacks go to batches on disk, and each of those is
// grouped afterwards in the same way.
class HashAggregateOperator final : public GroupingOperator {
 public:
  using GroupingOperator::GroupingOperator;

  void restart() override {
    pending_.clear();
    start_pass(0);
    for (input_->restart(); read_input();) add_row(key_.bytes());
    finish_pass();
  }

  bool next() override {
    runtime_.interrupt().check();
    while (position_ == table_.size()) {
      if (pending_.empty()) return false;
      group_next_batch();
    }
    emit(table_.payloads()[position_++]);
    return true;
  }

 private:
  struct PendingBatch {
    HashBatch rows;
    unsigned depth = 0;
  };

  void start_pass(unsigned depth) {
    table_.clear();
    accumulator_.memory().reset();
    overflow_.reset();
    position_ = 0;
    depth_ = depth;
  }

  void add_row(Bytes key) {
    if (overflow_) {
      if (char* const group = table_.find(key)) {
        add_to(group);
      } else {
        overflow_->add({key, pack_columns(code_.input_columns, runtime_.frame(), packed_)});
      }
      return;
    }
    const auto [group, is_new] = table_.insert(key);
    if (is_new) start_group(group);
    add_to(group);
    if (is_new && is_full()) overflow_.emplace(runtime_, depth_);
  }

  bool is_full() {
    return table_.memory_bytes() + accumulator_.memory().reserved_bytes() >
           runtime_.hash_mem_bytes();
  }

  void finish_pass() {
    if (!overflow_) return;
    for (HashBatch& rows : overflow_->finish()) pending_.push_back({std::move(rows), depth_ + 1});
    runtime_.note_spill(code_.node, overflow_->spilled_bytes());
  }

  void group_next_batch() {
    PendingBatch batch = std::move(pending_.back());
    pending_.pop_back();
    start_pass(batch.depth);
    for (KeyedRow keyed; batch.rows.next(keyed); evaluate_.reset()) {
      runtime_.interrupt().check();
      unpack_columns(keyed.row, code_.input_columns, runtime_.frame());
      add_row(keyed.key);
    }
    finish_pass();
  }

  KeyTable table_{code_.group_bytes()};
  std::size_t position_ = 0;
  unsigned depth_ = 0;
  std::optional<HashBatcher> overflow_;
  std::vector<PendingBatch> pending_;
  std::string packed_;
};

}  // namespace

StepPtr compile_step(const plan::Aggregate& aggregate, const PlanNode& node, Compiler& compiler) {
  GroupingCode code(aggregate, node, compiler);
  switch (aggregate.strategy) {
    case plan::Aggregate::Strategy::kPlain:
      return make_step<PlainAggregateOperator>(std::move(code));
    case plan::Aggregate::Strategy::kSorted:
      return make_step<SortedAggregateOperator>(std::move(code));
    default:
      return make_step<HashAggregateOperator>(std::move(code));
  }
}

}  // namespace sw
