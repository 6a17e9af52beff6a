// The class of every plain ordered type, as in PostgreSQL's btree_gist. A key is the B-tree's.
#pragma once

#include "index/gist/interval_class.h"

namespace sw::gist {

class ScalarClass : public IntervalClass {
 public:
  ScalarClass(const Type& type, std::size_t bound_bytes)
      : IntervalClass(bound_bytes), column_{&type} {}

  void append_key(Value value, std::string& out) const override {
    append_key_column(column_, value, out);
  }
  Value read_key(Bytes key, Arena& arena) const override {
    return read_key_column(column_, key, arena).copy_to(arena);
  }

  void append_load_position(Bytes key, std::string& out) const override { out.append(key); }
  bool key_is_its_load_position() const override { return true; }

  bool can_compare(ScanKey::Op /*op*/) const override { return true; }
  bool can_apply(SearchStrategy strategy, const Type& argument) const override {
    return strategy == SearchStrategy::kNotEqual && is_of_family(argument);
  }
  std::unique_ptr<Condition> make_condition(const ScanKey& key) const override;

  bool can_measure_from(const Type& argument) const override;
  std::unique_ptr<Metric> make_metric(Value argument) const override;

 protected:
  bool is_of_family(const Type& type) const {
    return type.key_family() == column_.type->key_family();
  }

 private:
  ByteInterval interval_of(Bytes key) const override { return {key, key}; }

  KeyColumn column_;
};

}  // namespace sw::gist
