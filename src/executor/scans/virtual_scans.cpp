// The scans of rows that are computed on demand: those of virtual tables and sequences. Each row is
// computed once in a run, so that the table is the same however often it is read.
#include <array>
#include <map>
#include <set>
#include <variant>

#include "catalog/catalog_session.h"
#include "catalog/sequence_store.h"
#include "executor/runtime/row_store.h"
#include "executor/steps.h"
#include "types/array.h"

namespace sw {

namespace {

struct VirtualColumns {
  VirtualColumns(const TableSource& table, Compiler& compiler) : source(table) {
    for (ColumnNo number = 0; number < source.column_count; ++number) {
      if (!compiler.is_needed(source.id_of(number))) continue;
      numbers.push_back(number);
      ids.push_back(source.id_of(number));
    }
  }

  const TableSource& source;
  // The needed columns: their numbers in the table, and their ids.
  std::vector<ColumnId> numbers;
  std::vector<ColumnId> ids;
};

class VirtualRows {
 public:
  // Positions of rows, from `first` up to but not including `end`.
  struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  VirtualRows(const VirtualColumns& columns, Runtime& runtime)
      : columns_(columns), runtime_(runtime), rows_(runtime) {}

  Range compute(const std::optional<VirtualTableEntry::Lookup>& lookup) {
    const std::size_t first = rows_.size();
    const auto add = [&](Row row) { rows_.add(columns_.numbers, row); };
    const Relation& relation = *columns_.source.relation;
    CatalogSession& catalog = runtime_.context().catalog;
    if (const auto* table = relation.as<VirtualTableEntry>()) {
      table->scan(catalog, lookup, add);
    } else if (const auto position =
                   catalog.catalog().sequences().position(relation.as<SequenceEntry>()->counter)) {
      // last_value, log_cnt and is_called.
      add(std::array{Value::from_int(position->value), Value::from_int(0),
                     Value::from_bool(position->is_called)});
    }
    return {first, rows_.size()};
  }

  // Moves the range's first row into the frame, unless it is empty.
  bool take(Range& range) {
    runtime_.interrupt().check();
    if (range.first == range.end) return false;
    cursor_.read(rows_, range.first++, columns_.ids, runtime_.frame());
    runtime_.frame()[columns_.source.id_of(SystemColumn::kTableOid)] =
        Value::from_int(columns_.source.relation->oid);
    return true;
  }

 private:
  const VirtualColumns& columns_;
  Runtime& runtime_;
  RowStore rows_;
  RowCursor cursor_;
};

class VirtualScanOperator final : public Operator {
 public:
  using Code = VirtualColumns;

  VirtualScanOperator(const Code& code, Runtime& runtime) : rows_(code, runtime) {}

  void restart() override {
    if (!all_) all_ = rows_.compute(std::nullopt);
    remaining_ = *all_;
  }

  bool next() override { return rows_.take(remaining_); }

 private:
  VirtualRows rows_;
  std::optional<VirtualRows::Range> all_;
  VirtualRows::Range remaining_;
};

class VirtualLookupOperator final : public Operator {
 public:
  struct Code {
    VirtualColumns columns;
    ColumnNo key_column;
    CompiledExpr sought;
    bool is_array;
  };

  VirtualLookupOperator(const Code& code, Runtime& runtime)
      : code_(code), evaluate_(runtime), rows_(code.columns, runtime) {}

  void restart() override {
    has_keys_ = false;
    remaining_ = {};
  }

  bool next() override {
    if (!std::exchange(has_keys_, true)) read_keys();
    while (!rows_.take(remaining_)) {
      if (keys_.empty()) return false;
      remaining_ = rows_with(keys_.extract(keys_.begin()).value());
    }
    return true;
  }

 private:
  using Key = std::variant<std::int64_t, std::string>;

  void read_keys() {
    keys_.clear();
    evaluate_.reset();
    const Value sought = evaluate_(code_.sought);
    if (sought.is_null() || !code_.is_array) return add_key(sought);
    for (const Value element : ArrayView(sought)) add_key(element);
  }

  void add_key(Value value) {
    if (value.is_null()) return;
    keys_.insert(value.has_bytes() ? Key(std::string(value.as_bytes())) : Key(value.as_int()));
  }

  VirtualRows::Range rows_with(const Key& key) {
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const auto* name = std::get_if<std::string>(&key);
    const Value value =
        name != nullptr ? Value::from_bytes(*name) : Value::from_int(std::get<std::int64_t>(key));
    const VirtualRows::Range found = rows_.compute({{code_.key_column, value}});
    // Keys may come from a table of any size, so only so many misses are kept.
    constexpr std::size_t kMaxKnownKeys = 100'000;
    if (found.first != found.end || known_.size() < kMaxKnownKeys) known_.emplace(key, found);
    return found;
  }

  const Code& code_;
  Evaluator evaluate_;
  VirtualRows rows_;
  std::map<Key, VirtualRows::Range> known_;
  bool has_keys_ = false;
  // Those that are still to be looked up.
  std::set<Key> keys_;
  VirtualRows::Range remaining_;
};

}  // namespace

StepPtr compile_step(const plan::VirtualScan& scan, const PlanNode&, Compiler& compiler) {
  return make_step<VirtualScanOperator>(VirtualColumns(scan.table, compiler));
}

StepPtr compile_step(const plan::VirtualLookup& lookup, const PlanNode&, Compiler& compiler) {
  return make_step<VirtualLookupOperator>({VirtualColumns(lookup.table, compiler), lookup.column,
                                           compiler.expr(lookup.sought),
                                           lookup.sought->type.type->is_array()});
}

}  // namespace sw
