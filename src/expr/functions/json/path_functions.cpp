// The SQL functions and operators that run a jsonpath.
#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "expr/functions/json/path_evaluator.h"
#include "expr/functions/listed_rows.h"

namespace sw {
namespace {

// The operators lack the last two arguments, and are silent.
bool is_silent_path_call(const Call& call) { return call.args.size() == 2 || call[3].is_true(); }

// Only the _tz functions are stable, and so only they may depend on the session's zone.
PathEvaluator path_evaluator_for(const Call& call, Arena& arena) {
  PathEvaluator::Options options{
      .is_silent = is_silent_path_call(call),
      .uses_zone = function_of(call.expr)->volatility == Volatility::kStable};
  if (call.args.size() > 2) {
    options.variables = JsonView::of_binary(call.bytes(2));
    if (options.variables->kind() != JsonKind::kObject) {
      throw invalid_json_operand("\"vars\" argument is not an object");
    }
  }
  return {JsonPath(call[1]), JsonView::of_binary(call.bytes(0)), options, call.context, arena};
}

PathItems query_path(const Call& call, Arena& arena) {
  PathItems items = path_evaluator_for(call, arena).query();
  // keyvalue() can wrap a value in one more level each time.
  for (const PathItem& item : items) check_jsonb_depth(item.json, arena);
  return items;
}

Value json_path_exists(const Call& call) {
  const std::optional<bool> exists = path_evaluator_for(call, call.arena()).exists();
  return exists ? Value::from_bool(*exists) : Value();
}

Value json_path_matches(const Call& call) {
  const PathItems items = path_evaluator_for(call, call.arena()).query();
  const bool is_single = items.size() == 1;
  if (is_single && items[0].is(JsonKind::kBoolean)) {
    return Value::from_bool(items[0].json.payload().front() != 0);
  }
  if ((is_single && items[0].is(JsonKind::kNull)) || is_silent_path_call(call)) return {};
  throw SqlError(path_state::kSingletonRequired, "single boolean result is expected");
}

std::vector<Value> json_path_rows(const Call& call, Arena& arena) {
  std::vector<Value> rows;
  for (const PathItem& item : query_path(call, arena)) rows.push_back(item.json.value());
  return rows;
}

Value json_path_array(const Call& call) {
  std::vector<JsonMember> elements;
  for (const PathItem& item : path_evaluator_for(call, call.arena()).query()) {
    elements.push_back({{}, item.json});
  }
  const JsonView array = make_jsonb_container(JsonKind::kArray, std::move(elements), call.arena());
  check_jsonb_depth(array, call.arena());
  return array.value();
}

Value json_path_first(const Call& call) {
  const PathItems items = query_path(call, call.arena());
  return items.empty() ? Value() : items.front().json.value();
}

}  // namespace

void add_json_path_functions(FunctionRegistry& registry) {
  registry.add("@?(jsonb, jsonpath) -> bool", json_path_exists).asks(SearchStrategy::kPathExists);
  registry.add("@@(jsonb, jsonpath) -> bool", json_path_matches).asks(SearchStrategy::kPathMatches);
  for (const std::string_view suffix : {"", "_tz"}) {
    const auto signature = [&](std::string_view name, std::string_view result) {
      return fmt::format("jsonb_path_{}{}(jsonb, jsonpath, jsonb, bool) -> {}", name, suffix,
                         result);
    };
    for (Function* function :
         {&registry.add(signature("exists", "bool"), json_path_exists),
          &registry.add(signature("match", "bool"), json_path_matches),
          &registry.add_set_returning(signature("query", "jsonb"), listed_rows<json_path_rows>),
          &registry.add(signature("query_array", "jsonb"), json_path_array),
          &registry.add(signature("query_first", "jsonb"), json_path_first)}) {
      function->parameter_names = {"target", "path", "vars", "silent"};
      function->defaults = {"{}", "false"};
      if (!suffix.empty()) function->stable();
    }
  }
}

}  // namespace sw
