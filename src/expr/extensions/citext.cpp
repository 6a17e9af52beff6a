// The functions of citext: those of text, told to ignore case. Its comparisons, min() and max() are
// registered with those of the other types.
#include <string>
#include <vector>

#include "expr/extensions/aliases.h"
#include "expr/extensions/members.h"
#include "types/array.h"
#include "types/builtin_types.h"
#include "types/utf8.h"

namespace sw {
namespace {

// The overload that takes `count` texts.
const Function& function_of_texts(std::string_view name, std::size_t count) {
  return *FunctionRegistry::builtin().find(name, std::vector(count, text_type()));
}

Value call_with(const Function& function, std::initializer_list<Value> arguments,
                const Call& call) {
  return function.scalar({std::span(arguments), call.expr, call.context});
}

Value in_case(void (*append)(std::string_view, std::string&), const Call& call, std::size_t index) {
  std::string text;
  append(call.bytes(index), text);
  return call.copy(text);
}

// The flags of a regular expression, which are argument number `index` if there are that many. Case
// is ignored unless they have c.
Value caseless_flags(const Call& call, std::size_t index) {
  const Bytes given = index < call.args.size() ? call.bytes(index) : "";
  return given.find('c') != Bytes::npos ? call[index] : call.copy(std::string(given) + "i");
}

Value citext_regexp_match(const Call& call) {
  static const Function& function = function_of_texts("regexp_match", 3);
  return call_with(function, {call[0], call[1], caseless_flags(call, 2)}, call);
}

Value split_by_regexp(const Call& call, Value flags) {
  static const Function& function = function_of_texts("regexp_split_to_array", 3);
  return call_with(function, {call[0], call[1], flags}, call);
}

Value replace_by_regexp(const Call& call, Value flags) {
  static const Function& function = function_of_texts("regexp_replace", 4);
  return call_with(function, {call[0], call[1], call[2], flags}, call);
}

// Goes by the name of the function that was called.
std::unique_ptr<FunctionRows> citext_regexp_rows(const Call& call) {
  const Value arguments[] = {call[0], call[1], caseless_flags(call, 2)};
  return function_of_texts(function_of(call.expr)->name, 3)
      .open_rows({arguments, call.expr, call.context});
}

Value citext_split_part(const Call& call) {
  const Value parts = split_by_regexp(call, Value::from_bytes("qi"));
  const std::span<Value> values = ArrayView(parts).to_values(call.arena());
  const std::int64_t number = call.integer(2);
  return number >= 1 && number <= std::ssize(values) ? values[number - 1] : Value();
}

Value citext_strpos(const Call& call) {
  static const Function& function = function_of_texts("strpos", 2);
  return call_with(
      function, {in_case(append_lower_case, call, 0), in_case(append_lower_case, call, 1)}, call);
}

Value citext_translate(const Call& call) {
  static const Function& function = function_of_texts("translate", 3);
  const Value half =
      call_with(function, {call[0], in_case(append_lower_case, call, 1), call[2]}, call);
  return call_with(function, {half, in_case(append_upper_case, call, 1), call[2]}, call);
}

void add_citext_patterns(FunctionRegistry& registry) {
  for (const std::string_view pattern : {"citext", "text"}) {
    const std::string shape = fmt::format("(citext, {}) -> bool", pattern);
    const auto add = [&](std::string_view op, std::string_view name, FunctionSupport support) {
      const std::string caseless = fmt::format("{}*", op);
      const ScalarFunction matches =
          implementation_of(registry, caseless, {text_type(), text_type()});
      add_under_names(registry, {op, name}, shape, matches).support = support;
      registry.add(caseless + shape, matches).support = support;
    };
    add("~~", "texticlike", {.strategy = SearchStrategy::kLikeIgnoringCase});
    add("!~~", "texticnlike", {.is_negation = true});
    add("~", "texticregexeq", {});
    add("!~", "texticregexne", {.is_negation = true});
  }
  for (const std::string flags : {"", ", text"}) {
    const std::string parameters = "(citext, citext" + flags + ") -> ";
    registry.add("regexp_match" + parameters + "text[]", citext_regexp_match);
    registry.add("regexp_split_to_array" + parameters + "text[]",
                 [](const Call& call) { return split_by_regexp(call, caseless_flags(call, 2)); });
    registry.add("regexp_replace(citext, citext, text" + flags + ") -> text",
                 [](const Call& call) { return replace_by_regexp(call, caseless_flags(call, 3)); });
    registry.add_set_returning("regexp_matches" + parameters + "text[]", citext_regexp_rows);
    registry.add_set_returning("regexp_split_to_table" + parameters + "text", citext_regexp_rows);
  }
}

}  // namespace

void add_citext_members(FunctionRegistry& registry) {
  add_citext_patterns(registry);
  registry.add("replace(citext, citext, citext) -> text",
               [](const Call& call) { return replace_by_regexp(call, Value::from_bytes("qgi")); });
  registry.add("split_part(citext, citext, int4) -> text", citext_split_part);
  registry.add("strpos(citext, citext) -> int4", citext_strpos);
  registry.add("translate(citext, citext, text) -> text", citext_translate);

  for (const std::string_view source : {"bpchar", "bool", "inet"}) {
    registry.add(fmt::format("citext({}) -> citext", source),
                 implementation_of(registry, "text", {find_builtin_type(source)}));
  }

  add_named_comparisons(registry, "citext", "citext");
  // Text sorts by code point, so these are the ordinary comparisons.
  using enum Comparison;
  constexpr std::string_view kTest = "(citext, citext) -> bool";
  add_under_names(registry, {"~<~"}, kTest, compare_arguments<kLess>);
  add_under_names(registry, {"~<=~"}, kTest, compare_arguments<kLessOrEqual>);
  add_under_names(registry, {"~>~"}, kTest, compare_arguments<kGreater>);
  add_under_names(registry, {"~>=~"}, kTest, compare_arguments<kGreaterOrEqual>);
  registry.add("citext_smaller(citext, citext) -> citext", [](const Call& call) {
    return call[call.type(0).compare(call[0], call[1]) < 0 ? 0 : 1];
  });
  registry.add("citext_larger(citext, citext) -> citext", [](const Call& call) {
    return call[call.type(0).compare(call[0], call[1]) > 0 ? 0 : 1];
  });
}

}  // namespace sw
