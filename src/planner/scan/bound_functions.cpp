#include "planner/scan/bound_functions.h"

#include <algorithm>
#include <string>

#include "expr/function.h"
#include "types/builtin_types.h"
#include "types/datetime/calendar.h"
#include "types/datetime/time_zone.h"

namespace sw {

namespace {

std::string fixed_prefix_of(Bytes pattern) {
  std::string prefix;
  for (std::size_t i = 0; i < pattern.size() && pattern[i] != '%' && pattern[i] != '_'; ++i) {
    if (pattern[i] == '\\' && ++i == pattern.size()) break;
    prefix += pattern[i];
  }
  return prefix;
}

Value prefix_start(const Call& call) { return call.copy(fixed_prefix_of(call.bytes(0))); }

// Text sorts by its bytes, so this raises the last one, unless the result would not be UTF-8.
Value prefix_end(const Call& call) {
  std::string prefix = fixed_prefix_of(call.bytes(0));
  const auto last = [&] { return static_cast<unsigned char>(prefix.back()); };
  while (!prefix.empty() && (last() == 0x7F || last() == 0xBF)) {
    while ((last() & 0xC0) == 0x80) prefix.pop_back();
    prefix.pop_back();
  }
  if (prefix.empty()) return Value::from_bytes(kAboveAllText);
  ++prefix.back();
  return call.copy(prefix);
}

template <bool kLatest>
Value local_bound(const Call& call) {
  // More than the clocks have ever jumped.
  constexpr std::int64_t kNearbyUs = 2 * kUsPerDay;
  const std::int64_t moment = call.integer(0);
  if (!is_finite_timestamp(moment)) return call[0];
  const TimeZone zone = TimeZone::of_session(call.context.format);
  const auto [least_s, most_s] =
      std::minmax({zone.offset_at(moment - kNearbyUs), zone.offset_at(moment),
                   zone.offset_at(moment + kNearbyUs)});
  return Value::from_int(moment + (kLatest ? most_s : least_s) * kUsPerSecond);
}

Function prefix_function(std::string name, ScalarFunction scalar) {
  return {.name = std::move(name),
          .parameters = {text_type()},
          .result = text_type(),
          .scalar = scalar};
}

Function local_time_function(std::string name, ScalarFunction scalar) {
  return {.name = std::move(name),
          .parameters = {timestamptz_type()},
          .result = timestamp_type(),
          .volatility = Volatility::kStable,
          .scalar = scalar};
}

}  // namespace

ExprPtr make_prefix_start(const ExprPtr& pattern) {
  static const Function kFunction = prefix_function("prefix_start", prefix_start);
  return make_call(kFunction, {pattern});
}

ExprPtr make_prefix_end(const ExprPtr& pattern) {
  static const Function kFunction = prefix_function("prefix_end", prefix_end);
  return make_call(kFunction, {pattern});
}

ExprPtr make_earliest_local(const ExprPtr& moment) {
  static const Function kFunction = local_time_function("earliest_local", local_bound<false>);
  return make_call(kFunction, {moment});
}

ExprPtr make_latest_local(const ExprPtr& moment) {
  static const Function kFunction = local_time_function("latest_local", local_bound<true>);
  return make_call(kFunction, {moment});
}

}  // namespace sw
