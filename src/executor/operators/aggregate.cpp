// Grouping, of adjacent rows or by hashing.
#include "executor/operators/accumulator.h"
#include "executor/runtime/key_table.h"
#include "executor/runtime/row_store.h"
#include "executor/steps.h"

namespace sw {

namespace {

struct GroupingCode {
  GroupingCode(const plan::Aggregate& aggregate, const PlanNode& node, Compiler& compiler)
      : key_columns(compiler.columns(aggregate.keys)),
        key(compiler, aggregate.keys),
        aggregates(compiler, aggregate.calls),
        input_columns(compiler.needed_from(node.inputs[0])),
        input(compiler.input_of(node)) {}

  // Those of the keys that are read later.
  std::vector<CompiledColumn> key_columns;
  RowKey key;
  CompiledAggregates aggregates;
  std::vector<ColumnId> input_columns;
  StepPtr input;
};

// What both strategies do with a group.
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
  struct Group {
    Value* keys = nullptr;
    char* states = nullptr;
  };

  // For the frame's row. A key keeps the spelling that it has in the group's first row.
  Group start_group() {
    Arena& memory = accumulator_.memory();
    const std::span<Value> keys = memory.allocate_array<Value>(code_.key_columns.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      keys[i] = evaluate_(code_.key_columns[i].value).copy_to(memory);
    }
    return {keys.data(), accumulator_.start_group()};
  }

  void emit(const Group& group) {
    accumulator_.finish(group.states);
    for (std::size_t i = 0; i < code_.key_columns.size(); ++i) {
      runtime_.frame()[code_.key_columns[i].id] = group.keys[i];
    }
  }

  // Emits the group that begins with the frame's row. `advance` moves to the next row and sets
  // `key_`; this leaves the next group's first row in the frame, and returns whether there is one.
  template <typename Advance>
  bool emit_adjacent_rows(Advance advance) {
    accumulator_.memory().reset();
    const Group group = start_group();
    group_key_.swap(key_);
    bool has_row = true;
    do {
      accumulator_.add(group.states);
      has_row = advance();
    } while (has_row && key_ == group_key_);
    emit(group);
    return has_row;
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
  std::string key_;
  std::string group_key_;
};

class PlainAggregateOperator final : public GroupingOperator {
 public:
  using GroupingOperator::GroupingOperator;

  void restart() override { is_done_ = false; }

  bool next() override {
    if (std::exchange(is_done_, true)) return false;
    accumulator_.memory().reset();
    const Group group = start_group();
    for (input_->restart(); input_->next();) accumulator_.add(group.states);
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
    has_row_ = emit_adjacent_rows([this] { return read_input(); });
    return true;
  }

 private:
  bool has_row_ = false;
};

// Once the table has filled work_mem, rows of groups that it lacks go to a sorter, which spills,
// and are grouped from there afterwards.
class HashAggregateOperator final : public GroupingOperator {
 public:
  using GroupingOperator::GroupingOperator;

  void restart() override {
    table_.clear();
    groups_.clear();
    accumulator_.memory().reset();
    overflow_.reset();
    position_ = 0;

    for (input_->restart(); read_input();) add_row();
    if (overflow_) overflow_->sort();
    has_overflow_row_ = overflow_ && read_overflow();
  }

  bool next() override {
    runtime_.interrupt().check();
    if (position_ < groups_.size()) {
      emit(groups_[position_++]);
      return true;
    }
    if (!has_overflow_row_) return false;
    has_overflow_row_ = emit_adjacent_rows([this] { return read_overflow(); });
    return true;
  }

 private:
  void add_row() {
    if (overflow_) {
      const std::uint32_t number = table_.find(key_);
      if (number != KeyTable::kAbsent) {
        accumulator_.add(groups_[number].states);
      } else {
        overflow_->add(key_, pack_columns(code_.input_columns, runtime_.frame(), payload_));
      }
      return;
    }
    const auto [number, is_new] = table_.insert(key_);
    if (is_new) groups_.push_back(start_group());
    accumulator_.add(groups_[number].states);
    if (is_new && memory_bytes() > runtime_.work_mem_bytes()) {
      overflow_.emplace(runtime_.context().temp_space, runtime_.work_mem_bytes(),
                        &runtime_.interrupt());
    }
  }

  std::size_t memory_bytes() {
    return table_.memory_bytes() + groups_.size() * sizeof(Group) +
           accumulator_.memory().reserved_bytes();
  }

  bool read_overflow() {
    SortRecord record;
    if (!overflow_->next(record)) return false;
    evaluate_.reset();
    key_ = record.key;
    unpack_columns(record.payload, code_.input_columns, runtime_.frame());
    return true;
  }

  KeyTable table_;
  std::vector<Group> groups_;
  std::size_t position_ = 0;
  std::optional<Sorter> overflow_;
  bool has_overflow_row_ = false;
  std::string payload_;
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
