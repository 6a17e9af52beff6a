#include "index/gist/scalar_class.h"

#include <algorithm>
#include <cmath>

#include "index/column_condition.h"
#include "types/builtin_types.h"

namespace sw::gist {
namespace {

class ComparisonCondition final : public Condition {
 public:
  ComparisonCondition(const KeyColumn& column, const ScanKey& key) {
    condition_.restrict_to(column, key);
    condition_.finish();
  }

  bool holds_for(Bytes key) const override { return condition_.accepts(key); }
  bool may_hold_within(Bytes cover) const override {
    const ByteInterval interval = ByteInterval::read(cover);
    return condition_.accepts_any_between(interval.low, interval.high);
  }

 private:
  ColumnCondition condition_;
};

class InequalityCondition final : public Condition {
 public:
  InequalityCondition(const KeyColumn& column, Value argument) {
    append_key_column(column, argument, unwanted_);
  }

  bool holds_for(Bytes key) const override { return key != unwanted_; }
  bool may_hold_within(Bytes cover) const override {
    const ByteInterval interval = ByteInterval::read(cover);
    return interval.low != unwanted_ || interval.high != unwanted_;
  }

 private:
  std::string unwanted_;
};

// For integers, floats and the types that count days or microseconds, whose keys are too short to
// be rounded in a cover.
class DifferenceMetric final : public Metric {
 public:
  DifferenceMetric(const KeyColumn& column, Value origin) : column_(column), origin_(origin) {
    append_key_column(column, origin, origin_key_);
  }

  Distance distance_to(Bytes key) const override {
    Arena unused;
    const Value value = read_key_column(column_, key, unused);
    if (!column_.type->orders_as_integer()) {
      return ranked_distance(std::abs(value.as_double() - origin_.as_double()));
    }
    return std::abs(static_cast<Distance>(value.as_int()) -
                    static_cast<Distance>(origin_.as_int()));
  }

  Distance least_distance_within(Bytes cover) const override {
    const ByteInterval interval = ByteInterval::read(cover);
    if (origin_key_ < interval.low) return distance_to(interval.low);
    return origin_key_ > interval.high ? distance_to(interval.high) : 0;
  }

 private:
  KeyColumn column_;
  Value origin_;
  std::string origin_key_;
};

}  // namespace

std::unique_ptr<Condition> ScalarClass::make_condition(const ScanKey& key) const {
  if (key.op != ScanKey::Op::kOperator) return std::make_unique<ComparisonCondition>(column_, key);
  return std::make_unique<InequalityCondition>(column_, key.argument);
}

bool ScalarClass::can_measure_from(const Type& argument) const {
  const bool is_float = column_.type->key_family() == float8_type()->key_family();
  return is_of_family(argument) && (column_.type->orders_as_integer() || is_float);
}

std::unique_ptr<Metric> ScalarClass::make_metric(Value argument) const {
  return std::make_unique<DifferenceMetric>(column_, argument);
}

std::unique_ptr<OperatorClass> make_scalar_class(const Type& type, std::size_t bound_bytes) {
  return std::make_unique<ScalarClass>(type, bound_bytes);
}

}  // namespace sw::gist
