#include <algorithm>

#include "expr/function_family.h"
#include "expr/functions/rows.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

template <Comparison kComparison>
void add_comparison(FunctionRegistry& registry, std::string_view left, std::string_view right) {
  const ScalarFunction compare = [](const Call& call) {
    return Value::from_bool(holds(kComparison, call.type(0).compare(call[0], call[1])));
  };
  const std::string signature =
      fmt::format("{}({}, {}) -> bool", operator_name(kComparison), left, right);
  Function& function = registry.add(signature, compare);
  function.comparison = kComparison;
  if (kComparison == Comparison::kNotEqual) function.asks(SearchStrategy::kNotEqual).negation();
}

// Between every two of the types, which must be of one key family.
void add_comparisons(FunctionRegistry& registry, std::initializer_list<std::string_view> family) {
  for (const std::string_view left : family) {
    for (const std::string_view right : family) {
      add_comparison<Comparison::kEqual>(registry, left, right);
      add_comparison<Comparison::kNotEqual>(registry, left, right);
      add_comparison<Comparison::kLess>(registry, left, right);
      add_comparison<Comparison::kLessOrEqual>(registry, left, right);
      add_comparison<Comparison::kGreater>(registry, left, right);
      add_comparison<Comparison::kGreaterOrEqual>(registry, left, right);
    }
  }
}

template <bool kEqual>
Value xid_equals_integer(const Call& call) {
  return Value::from_bool((call.integer(0) == static_cast<std::uint32_t>(call.integer(1))) ==
                          kEqual);
}

Value count_nulls(const Call& call) {
  return Value::from_int(std::ranges::count_if(call.args, &Value::is_null));
}

Value count_non_nulls(const Call& call) {
  return Value::from_int(std::ssize(call.args) - count_nulls(call).as_int());
}

}  // namespace

void add_comparison_functions(FunctionRegistry& registry) {
  add_comparisons(registry, {"int2", "int4", "int8"});
  add_comparisons(registry, {"float4", "float8"});
  add_comparisons(registry, {"text", "name"});
  for (const std::string_view type : {"tsvector", "tsquery"}) add_comparisons(registry, {type});
  for (const std::string_view type :
       {"bool", "numeric", "bpchar", "bytea", "char", "oid", "tid", "uuid", "date", "time",
        "timestamp", "timestamptz", "interval", "inet", "jsonb", "record", "anyarray", "anyenum",
        "anyrange"}) {
    add_comparisons(registry, {type});
  }
  for (const std::string_view type : {"bit", "varbit", "timetz", "money", "macaddr", "macaddr8",
                                      "pg_lsn", "xid8", "anymultirange"}) {
    add_comparisons(registry, {type});
  }
  add_row_image_operators(registry);
  add_comparison<Comparison::kEqual>(registry, "xid", "xid");
  add_comparison<Comparison::kNotEqual>(registry, "xid", "xid");
  registry.add_to_extension("citext", [](auto& own) { add_comparisons(own, {"citext"}); });
  registry.add("=(xid, int4) -> bool", xid_equals_integer<true>);
  registry.add("<>(xid, int4) -> bool", xid_equals_integer<false>).negation();

  registry.add("num_nulls(any) -> int4", count_nulls).non_strict().variadic();
  registry.add("num_nonnulls(any) -> int4", count_non_nulls).non_strict().variadic();
}

}  // namespace sw
