// Covariance, correlation and least squares, over the pairs (y, x) that have no NULL.
#include <cmath>
#include <optional>

#include "expr/aggregates/accumulator.h"
#include "expr/function_family.h"
#include "expr/functions/float_checks.h"

namespace sw {
namespace {

// Sums of products of deviations from the means, by the updating formula of Youngs and Cramer.
struct PairSums {
  void add(const AggregateInput& input) {
    if (input.args[1].is_null()) return;
    const double y = input.args[0].as_double();
    const double x = input.args[1].as_double();
    count += 1;
    sum_x = checked_sum(sum_x, x);
    sum_y = checked_sum(sum_y, y);
    // For the first pair these are zero, or NaN if it is not finite.
    const double deviation_x = x * count - sum_x;
    const double deviation_y = y * count - sum_y;
    const double weight = count > 1 ? 1 / (count * (count - 1)) : 1;
    xx += deviation_x * deviation_x * weight;
    yy += deviation_y * deviation_y * weight;
    xy += deviation_x * deviation_y * weight;
    checked_float(xx, !std::isfinite(sum_x));
    checked_float(yy, !std::isfinite(sum_y));
    checked_float(xy, !std::isfinite(sum_x) || !std::isfinite(sum_y));
  }

  double count;
  double sum_x;
  double sum_y;
  double xx;
  double yy;
  double xy;
};

// Nullopt where it is undefined.
using Statistic = std::optional<double>;

Statistic defined_if(bool is_defined, double value) {
  return is_defined ? Statistic(value) : std::nullopt;
}

Statistic mean_of_x(const PairSums& s) { return s.sum_x / s.count; }
Statistic mean_of_y(const PairSums& s) { return s.sum_y / s.count; }
Statistic squares_of_x(const PairSums& s) { return s.xx; }
Statistic squares_of_y(const PairSums& s) { return s.yy; }
Statistic cross_products(const PairSums& s) { return s.xy; }
Statistic population_covariance(const PairSums& s) { return s.xy / s.count; }
Statistic sample_covariance(const PairSums& s) {
  return defined_if(s.count > 1, s.xy / (s.count - 1));
}
Statistic correlation_of(const PairSums& s) {
  return defined_if(s.xx != 0 && s.yy != 0, s.xy / std::sqrt(s.xx * s.yy));
}
Statistic determination_of(const PairSums& s) {
  return defined_if(s.xx != 0, s.yy == 0 ? 1 : s.xy * s.xy / (s.xx * s.yy));
}
Statistic slope_of(const PairSums& s) { return defined_if(s.xx != 0, s.xy / s.xx); }
Statistic intercept_of(const PairSums& s) {
  return defined_if(s.xx != 0, (s.sum_y - s.sum_x * s.xy / s.xx) / s.count);
}

template <Statistic (*kCompute)(const PairSums&)>
struct PairStatistic : PairSums {
  Value finish(AggregateTypes, EvalContext&) const {
    const Statistic result = count == 0 ? std::nullopt : kCompute(*this);
    return result ? Value::from_double(*result) : Value();
  }
};

struct PairCount {
  void add(const AggregateInput& input) { count += input.args[1].is_null() ? 0 : 1; }
  Value finish(AggregateTypes, EvalContext&) const { return Value::from_int(count); }

  std::int64_t count;
};

}  // namespace

void add_regression_aggregates(FunctionRegistry& registry) {
  const auto add = [&](std::string_view name, AggregateFactory factory) {
    registry.add_aggregate(fmt::format("{}(float8, float8) -> float8", name), factory);
  };
  add("corr", aggregate_of<PairStatistic<correlation_of>>);
  add("covar_pop", aggregate_of<PairStatistic<population_covariance>>);
  add("covar_samp", aggregate_of<PairStatistic<sample_covariance>>);
  add("regr_avgx", aggregate_of<PairStatistic<mean_of_x>>);
  add("regr_avgy", aggregate_of<PairStatistic<mean_of_y>>);
  add("regr_sxx", aggregate_of<PairStatistic<squares_of_x>>);
  add("regr_syy", aggregate_of<PairStatistic<squares_of_y>>);
  add("regr_sxy", aggregate_of<PairStatistic<cross_products>>);
  add("regr_r2", aggregate_of<PairStatistic<determination_of>>);
  add("regr_slope", aggregate_of<PairStatistic<slope_of>>);
  add("regr_intercept", aggregate_of<PairStatistic<intercept_of>>);
  registry.add_aggregate("regr_count(float8, float8) -> int8", aggregate_of<PairCount>);
}

}  // namespace sw
