#include <algorithm>

#include "expr/function_family.h"
#include "expr/functions/datetime_zone.h"
#include "types/datetime/interval.h"
#include "types/numeric/arithmetic.h"
#include "types/ordering.h"

namespace sw {
namespace {

int series_direction(int step_sign) {
  if (step_sign == 0)
    throw SqlError(SqlState::kInvalidParameterValue, "step size cannot equal zero");
  return step_sign;
}

class IntegerSeries final : public FunctionRows {
 public:
  explicit IntegerSeries(const Call& call)
      : next_(call.integer(0)),
        last_(call.integer(1)),
        step_(call.args.size() == 3 ? call.integer(2) : 1),
        direction_(series_direction(three_way<std::int64_t>(step_, 0))) {}

  bool next(std::span<Value> row, EvalContext&) override {
    if (has_overflowed_ || three_way(next_, last_) == direction_) return false;
    row[0] = Value::from_int(next_);
    has_overflowed_ = __builtin_add_overflow(next_, step_, &next_);
    return true;
  }

 private:
  std::int64_t next_;
  std::int64_t last_;
  std::int64_t step_;
  int direction_;
  bool has_overflowed_ = false;
};

class NumericSeries final : public FunctionRows {
 public:
  explicit NumericSeries(const Call& call)
      : next_(call[0]),
        last_(call[1]),
        step_(call.args.size() == 3 ? call[2] : numeric::from_integer(1, call.arena())) {
    if (!std::ranges::all_of(call.args, numeric::is_finite)) {
      throw SqlError(SqlState::kInvalidParameterValue,
                     "the bounds and step of a series must be finite");
    }
    direction_ = series_direction(numeric::sign(step_.get()));
  }

  bool next(std::span<Value> row, EvalContext& context) override {
    if (numeric::compare(next_.get(), last_) == direction_) return false;
    row[0] = next_.get().copy_to(*context.arena);
    next_ = OwnedValue(numeric::add(row[0], step_.get(), *context.arena));
    return true;
  }

 private:
  OwnedValue next_;
  Value last_;
  OwnedValue step_;
  int direction_ = 1;
};

class TimestampSeries final : public FunctionRows {
 public:
  explicit TimestampSeries(const Call& call)
      : next_(call.integer(0)),
        last_(call.integer(1)),
        step_(Interval::from_value(call[2])),
        direction_(series_direction(three_way<Int128>(step_.span_us(), 0))),
        zone_(calendar_zone(call.type(0), call)) {}

  bool next(std::span<Value> row, EvalContext&) override {
    if (three_way(next_, last_) == direction_) return false;
    row[0] = Value::from_int(next_);
    next_ = add_interval(next_, step_, zone_);
    return true;
  }

 private:
  std::int64_t next_;
  std::int64_t last_;
  Interval step_;
  int direction_;
  TimeZone zone_;
};

template <typename Series>
Function& add_series(FunctionRegistry& registry, std::string_view type, std::string_view step) {
  const std::string signature =
      fmt::format("generate_series({0}, {0}{1}{2}) -> {0}", type, step.empty() ? "" : ", ", step);
  return registry.add_set_returning(signature,
                                    [](const Call& call) -> std::unique_ptr<FunctionRows> {
                                      return std::make_unique<Series>(call);
                                    });
}

}  // namespace

void add_series_functions(FunctionRegistry& registry) {
  for (const std::string_view type : {"int4", "int8"}) {
    add_series<IntegerSeries>(registry, type, "").support.row_count =
        FunctionSupport::RowCount::kIntegersBetween;
    add_series<IntegerSeries>(registry, type, type);
  }
  add_series<NumericSeries>(registry, "numeric", "");
  add_series<NumericSeries>(registry, "numeric", "numeric");
  add_series<TimestampSeries>(registry, "timestamp", "interval");
  add_series<TimestampSeries>(registry, "timestamptz", "interval").stable();
}

}  // namespace sw
