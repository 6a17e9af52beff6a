// Arithmetic on pg_lsn, which counts bytes in numerics.
#include "expr/function_family.h"
#include "types/numeric/arithmetic.h"
#include "types/scalar/unsigned_word.h"

namespace sw {
namespace {

Value numeric_to_lsn(Value number, Arena& arena) {
  if (!numeric::is_finite(number)) {
    throw SqlError(
        SqlState::kFeatureNotSupported,
        fmt::format("cannot convert {} to pg_lsn", numeric::is_nan(number) ? "NaN" : "infinity"));
  }
  const std::optional<numeric::Small> whole = numeric::to_small(numeric::round(number, 0, arena));
  if (!whole || whole->units != static_cast<std::uint64_t>(whole->units)) {
    throw SqlError(SqlState::kInvalidParameterValue, "pg_lsn out of range");
  }
  return from_unsigned_word(static_cast<std::uint64_t>(whole->units));
}

template <std::size_t kLsn, Value (*kMove)(Value, Value, Arena&)>
Value move_lsn(const Call& call) {
  const Value position = numeric::from_integer(as_unsigned_word(call[kLsn]), call.arena());
  return numeric_to_lsn(kMove(position, call[1 - kLsn], call.arena()), call.arena());
}

Value lsn_difference(const Call& call) {
  return numeric::from_integer(Int128{as_unsigned_word(call[0])} - as_unsigned_word(call[1]),
                               call.arena());
}

}  // namespace

void add_lsn_functions(FunctionRegistry& registry) {
  registry.add("+(pg_lsn, numeric) -> pg_lsn", move_lsn<0, numeric::add>);
  registry.add("+(numeric, pg_lsn) -> pg_lsn", move_lsn<1, numeric::add>);
  registry.add("-(pg_lsn, numeric) -> pg_lsn", move_lsn<0, numeric::subtract>);
  registry.add("-(pg_lsn, pg_lsn) -> numeric", lsn_difference);
  registry.add("pg_wal_lsn_diff(pg_lsn, pg_lsn) -> numeric", lsn_difference);
  registry.add("pg_lsn(numeric) -> pg_lsn",
               [](const Call& call) { return numeric_to_lsn(call[0], call.arena()); });
}

}  // namespace sw
