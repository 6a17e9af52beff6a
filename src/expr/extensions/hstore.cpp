// The functions and operators of hstore, but for those on records. Its = and <> are registered with
// those of the other types.
#include "types/extensions/hstore.h"

#include <algorithm>
#include <unordered_set>

#include "expr/extensions/aliases.h"
#include "expr/extensions/members.h"
#include "expr/functions/listed_rows.h"
#include "types/array.h"
#include "types/conversion.h"
#include "types/json/json.h"

namespace sw {
namespace {

Bytes hstore_key(Value key) {
  if (!key.is_null()) return key.as_bytes();
  throw SqlError(SqlState::kNullValueNotAllowed, "null value not allowed for hstore key");
}

SqlError wrong_array_for_hstore(const char* problem) {
  return {SqlState::kArraySubscriptError, problem};
}

Value hstore_of_pair(const Call& call) {
  return call[0].is_null() ? Value() : make_hstore({{call.bytes(0), call[1]}}, call.arena());
}

// Keys and values take turns.
Value hstore_of_array(const Call& call) {
  const ArrayView array(call[0]);
  const std::span<const ArrayDimension> dimensions = array.dimensions();
  if (dimensions.size() > 2) throw wrong_array_for_hstore("wrong number of array subscripts");
  if (dimensions.size() == 2 && dimensions[1].length != 2) {
    throw wrong_array_for_hstore("array must have two columns");
  }
  if (array.size() % 2 != 0)
    throw wrong_array_for_hstore("array must have even number of elements");
  const std::span<Value> texts = array.to_values(call.arena());
  std::vector<HstorePair> pairs;
  for (std::size_t i = 0; i < texts.size(); i += 2) {
    pairs.push_back({hstore_key(texts[i]), texts[i + 1]});
  }
  return make_hstore(std::move(pairs), call.arena());
}

Value hstore_of_keys_and_values(const Call& call) {
  if (call[0].is_null()) return {};
  const ArrayView keys(call[0]);
  const ArrayView values(call[1].is_null() ? call[0] : call[1]);
  if (keys.dimensions().size() > 1 || values.dimensions().size() > 1) {
    throw wrong_array_for_hstore("wrong number of array subscripts");
  }
  if (!std::ranges::equal(keys.dimensions(), values.dimensions())) {
    throw wrong_array_for_hstore("arrays must have same bounds");
  }
  std::vector<HstorePair> pairs;
  ArrayView::Iterator value = values.begin();
  for (const Value key : keys) {
    pairs.push_back({hstore_key(key), call[1].is_null() ? Value() : *value});
    ++value;
  }
  return make_hstore(std::move(pairs), call.arena());
}

// h[key] = value, with the value before the key.
Value assign_to_hstore(const Call& call) {
  if (call[2].is_null()) {
    throw SqlError(SqlState::kNullValueNotAllowed,
                   "hstore subscript in assignment must not be null");
  }
  std::vector<HstorePair> pairs = HstoreView(call[0]).pairs();
  pairs.insert(pairs.begin(), {call.bytes(2), call[1]});
  return make_hstore(std::move(pairs), call.arena());
}

Value concatenate_hstores(const Call& call) {
  std::vector<HstorePair> pairs = HstoreView(call[1]).pairs();
  const HstoreView older(call[0]);
  pairs.insert(pairs.end(), older.pairs().begin(), older.pairs().end());
  return make_hstore(std::move(pairs), call.arena());
}

Value hstore_without(const Call& call, FunctionRef<bool(const HstorePair&)> goes) {
  std::vector<HstorePair> pairs = HstoreView(call[0]).pairs();
  std::erase_if(pairs, goes);
  return make_hstore(std::move(pairs), call.arena());
}

template <bool kKeeps>
Value select_hstore_keys(const Call& call) {
  std::unordered_set<Bytes> keys;
  for (const Value key : ArrayView(call[1])) {
    if (!key.is_null()) keys.insert(key.as_bytes());
  }
  return hstore_without(call,
                        [&](const HstorePair& pair) { return keys.contains(pair.key) != kKeeps; });
}

Value hstore_without_pairs(const Call& call) {
  const HstoreView unwanted(call[1]);
  return hstore_without(call, [&](const HstorePair& pair) { return unwanted.has(pair); });
}

Value hstore_values_of_keys(const Call& call) {
  const HstoreView hstore(call[0]);
  const ArrayView keys(call[1]);
  const std::span<Value> texts = keys.to_values(call.arena());
  std::size_t size = 0;
  for (Value& text : texts) {
    if (!text.is_null()) text = hstore.find(text.as_bytes()).value_or(Value());
    check_value_size(size += text.as_bytes().size());
  }
  return make_array(texts, keys.dimensions(), call.arena());
}

// Whether it has all of the keys, or any. NULLs among them do not count.
template <bool kAll>
Value hstore_has_keys(const Call& call) {
  const HstoreView hstore(call[0]);
  for (const Value key : ArrayView(call[1])) {
    if (!key.is_null() && hstore.find(key.as_bytes()).has_value() != kAll) {
      return Value::from_bool(!kAll);
    }
  }
  return Value::from_bool(kAll);
}

template <std::size_t kOuter>
Value hstore_contains(const Call& call) {
  const HstoreView outer(call[kOuter]);
  return Value::from_bool(
      std::ranges::all_of(HstoreView(call[1 - kOuter]).pairs(),
                          [&](const HstorePair& pair) { return outer.has(pair); }));
}

template <bool kKeys, bool kValues>
std::vector<Value> list_hstore(const Call& call, Arena& /*arena*/) {
  const HstoreView hstore(call[0]);
  std::vector<Value> texts;
  for (const auto& [key, value] : hstore.pairs()) {
    if (kKeys) texts.push_back(Value::from_bytes(key));
    if (kValues) texts.push_back(value);
  }
  return texts;
}

template <RowLister kList>
Value hstore_as_array(const Call& call) {
  return make_array(kList(call, call.arena()), call.arena());
}

Value hstore_as_matrix(const Call& call) {
  const std::vector<Value> texts = list_hstore<true, true>(call, call.arena());
  if (texts.empty()) return make_array(texts, call.arena());
  const ArrayDimension dimensions[] = {{static_cast<std::int32_t>(texts.size() / 2)}, {2}};
  return make_array(texts, dimensions, call.arena());
}

template <bool kInfersTypes>
Value hstore_as_json(const Call& call) {
  std::string text;
  append_hstore_as_json(call[0], kInfersTypes, text);
  return call.result_type().parse_text(text, {}, call.arena());
}

void add_hstore_makers(FunctionRegistry& registry) {
  registry.add("hstore(text, text) -> hstore", hstore_of_pair).non_strict();
  registry.add("tconvert(text, text) -> hstore", hstore_of_pair).non_strict();
  registry.add("hstore(text[]) -> hstore", hstore_of_array);
  registry.add("hstore(text[], text[]) -> hstore", hstore_of_keys_and_values).non_strict();
  registry.add("hstore_assign(hstore, text, text) -> hstore", assign_to_hstore).non_strict().spell =
      [](std::span<const std::string> arguments, std::string_view /*type*/) {
        return fmt::format("{0}[{2}] := {1}", arguments[0], arguments[1], arguments[2]);
      };

  add_under_names(registry, {"||", "hs_concat"}, "(hstore, hstore) -> hstore", concatenate_hstores);
  add_under_names(registry, {"-", "delete"}, "(hstore, hstore) -> hstore", hstore_without_pairs);
  add_under_names(registry, {"-", "delete"}, "(hstore, text[]) -> hstore",
                  select_hstore_keys<false>);
  add_under_names(registry, {"-", "delete"}, "(hstore, text) -> hstore", [](const Call& call) {
    return hstore_without(call, [&](const HstorePair& pair) { return pair.key == call.bytes(1); });
  });
  registry.add("slice(hstore, text[]) -> hstore", select_hstore_keys<true>);
}

void add_hstore_tests(FunctionRegistry& registry) {
  using enum SearchStrategy;
  constexpr std::string_view kOfKey = "(hstore, text) -> bool";
  constexpr std::string_view kOfKeys = "(hstore, text[]) -> bool";
  constexpr std::string_view kOfTwo = "(hstore, hstore) -> bool";
  add_under_names(registry, {"?", "exist", "isexists"}, kOfKey, [](const Call& call) {
    return Value::from_bool(find_in_hstore(call[0], call.bytes(1)).has_value());
  }).asks(kHasKey);
  add_under_names(registry, {"defined", "isdefined"}, kOfKey, [](const Call& call) {
    return Value::from_bool(!find_in_hstore(call[0], call.bytes(1)).value_or(Value()).is_null());
  });
  add_under_names(registry, {"?|", "exists_any"}, kOfKeys, hstore_has_keys<false>).asks(kHasAnyKey);
  add_under_names(registry, {"?&", "exists_all"}, kOfKeys, hstore_has_keys<true>).asks(kHasAllKeys);
  add_under_names(registry, {"@>", "hs_contains"}, kOfTwo, hstore_contains<0>).asks(kContains);
  add_under_names(registry, {"<@", "hs_contained"}, kOfTwo, hstore_contains<1>).asks(kContainedBy);

  add_named_comparisons(registry, "hstore", "hstore");
  add_under_names(registry, {"#<#"}, kOfTwo, compare_arguments<Comparison::kLess>);
  add_under_names(registry, {"#<=#"}, kOfTwo, compare_arguments<Comparison::kLessOrEqual>);
  add_under_names(registry, {"#>#"}, kOfTwo, compare_arguments<Comparison::kGreater>);
  add_under_names(registry, {"#>=#"}, kOfTwo, compare_arguments<Comparison::kGreaterOrEqual>);
}

void add_hstore_readers(FunctionRegistry& registry) {
  add_under_names(registry, {"->", "fetchval"}, "(hstore, text) -> text", [](const Call& call) {
    return find_in_hstore(call[0], call.bytes(1)).value_or(Value());
  });
  add_under_names(registry, {"->", "slice_array"}, "(hstore, text[]) -> text[]",
                  hstore_values_of_keys);
  constexpr std::string_view kAsArray = "(hstore) -> text[]";
  add_under_names(registry, {"akeys"}, kAsArray, hstore_as_array<list_hstore<true, false>>);
  add_under_names(registry, {"avals"}, kAsArray, hstore_as_array<list_hstore<false, true>>);
  add_under_names(registry, {"%%", "hstore_to_array"}, kAsArray,
                  hstore_as_array<list_hstore<true, true>>);
  add_under_names(registry, {"%#", "hstore_to_matrix"}, kAsArray, hstore_as_matrix);
  registry.add_set_returning("skeys(hstore) -> text", listed_rows<list_hstore<true, false>>);
  registry.add_set_returning("svals(hstore) -> text", listed_rows<list_hstore<false, true>>);
  registry.add_set_returning("each(hstore) -> key text, value text",
                             listed_rows<list_hstore<true, true>>);
  for (const std::string_view type : {"json", "jsonb"}) {
    registry.add(fmt::format("hstore_to_{0}(hstore) -> {0}", type), hstore_as_json<false>);
    registry.add(fmt::format("hstore_to_{0}_loose(hstore) -> {0}", type), hstore_as_json<true>);
  }
}

}  // namespace

void add_hstore_members(FunctionRegistry& registry) {
  add_hstore_makers(registry);
  add_hstore_tests(registry);
  add_hstore_readers(registry);
}

}  // namespace sw
