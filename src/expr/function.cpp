#include "expr/function.h"

namespace sw {
namespace {

struct ComparisonFacts {
  std::string_view name;
  Comparison commuted;
  Comparison negated;
};

const ComparisonFacts& facts_of(Comparison comparison) {
  using enum Comparison;
  // In the order of Comparison.
  static constexpr ComparisonFacts kFacts[] = {
      {"", kNone, kNone},
      {"=", kEqual, kNotEqual},
      {"<>", kNotEqual, kEqual},
      {"<", kGreater, kGreaterOrEqual},
      {"<=", kGreaterOrEqual, kGreater},
      {">", kLess, kLessOrEqual},
      {">=", kLessOrEqual, kLess},
  };
  return kFacts[static_cast<int>(comparison)];
}

}  // namespace

Comparison commute(Comparison comparison) { return facts_of(comparison).commuted; }

Comparison negate(Comparison comparison) { return facts_of(comparison).negated; }

std::string_view operator_name(Comparison comparison) { return facts_of(comparison).name; }

SessionFacts& Call::session() const {
  if (context.session == nullptr) throw unsupported("calling a session function here");
  return *context.session;
}

Function& Function::stable() {
  volatility = Volatility::kStable;
  return *this;
}

Function& Function::stable_by_casts() {
  is_stable_by_casts = true;
  return stable();
}

Function& Function::make_volatile() {
  volatility = Volatility::kVolatile;
  return *this;
}

Function& Function::non_strict() {
  is_strict = false;
  return *this;
}

Function& Function::variadic() {
  is_variadic = true;
  return *this;
}

Function& Function::asks(SearchStrategy strategy) {
  support.strategy = strategy;
  return *this;
}

Function& Function::negation() {
  support.is_negation = true;
  return *this;
}

}  // namespace sw
