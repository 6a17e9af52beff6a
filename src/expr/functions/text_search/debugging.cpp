// The functions that show what the parser and the dictionaries make of a text.
#include "expr/function_family.h"
#include "expr/functions/listed_rows.h"
#include "expr/functions/text_search/configured_call.h"
#include "types/array.h"
#include "types/conversion.h"

namespace sw::fts {
namespace {

void check_parser_argument(const Call& call) {
  if (call.type(0).oid() == type_oid::kOid) {
    if (call.integer(0) == kDefaultParserOid) return;
    throw SqlError(SqlState::kUndefinedObject,
                   fmt::format("text search parser {} does not exist", call.integer(0)));
  }
  std::string name = to_lower(trim_spaces(call.bytes(0)));
  std::erase(name, '"');
  const std::size_t dot = name.find('.');
  check_parser_name(dot == name.npos ? "" : name.substr(0, dot), name.substr(dot + 1));
}

std::vector<Value> list_token_types(const Call& call, Arena& /*arena*/) {
  check_parser_argument(call);
  std::vector<Value> rows;
  std::int64_t number = 0;
  for (const auto& [alias, description] : token_type_names()) {
    rows.insert(rows.end(), {Value::from_int(++number), Value::from_bytes(alias),
                             Value::from_bytes(description)});
  }
  return rows;
}

std::vector<Value> list_tokens(const Call& call, Arena& /*arena*/) {
  check_parser_argument(call);
  std::vector<Value> rows;
  InterruptPacer pacer(call.context.interrupt);
  tokenize(call.bytes(1), pacer, [&](TokenType type, std::string_view token) {
    rows.insert(rows.end(), {Value::from_int(static_cast<int>(type)), Value::from_bytes(token)});
  });
  return rows;
}

// NULL if the dictionary does not know the token, and an empty array for a stop word.
Value lexemes_from(Oid dictionary, Bytes token, const Call& call, Arena& arena) {
  std::string result;
  const auto verdict = require_dictionary(dictionary, call.context.format)->lexize(token, result);
  if (verdict == Dictionary::Verdict::kUnknown) return {};
  const Value lexeme = Value::from_bytes(result);
  return make_array({&lexeme, verdict == Dictionary::Verdict::kStopWord ? 0U : 1U}, arena);
}

std::vector<Value> list_analysis(const Call& call, Arena& arena) {
  const ConfiguredCall configured(call);
  const ConfigurationPtr configuration =
      require_configuration(configured.configuration, call.context.format);
  std::vector<Value> rows;
  InterruptPacer pacer(call.context.interrupt);
  tokenize(call.bytes(configured.first), pacer, [&](TokenType type, std::string_view token) {
    std::vector<Value> asked;
    Value answerer;
    Value lexemes;
    for (const Oid dictionary : configuration->dictionaries[index_of(type)]) {
      asked.push_back(Value::from_int(dictionary));
      if (!lexemes.is_null()) continue;
      lexemes = lexemes_from(dictionary, token, call, arena);
      if (!lexemes.is_null()) answerer = asked.back();
    }
    const auto& [alias, description] = token_type_names()[index_of(type)];
    rows.insert(rows.end(),
                {Value::from_bytes(alias), Value::from_bytes(description), Value::from_bytes(token),
                 make_array(asked, arena), answerer, lexemes});
  });
  return rows;
}

}  // namespace
}  // namespace sw::fts

namespace sw {

void add_search_debugging_functions(FunctionRegistry& registry) {
  for (const std::string parser : {"oid", "text"}) {
    Function& types = registry.add_set_returning(
        "ts_token_type(" + parser + ") -> tokid int4, alias text, description text",
        listed_rows<fts::list_token_types>);
    Function& parse = registry.add_set_returning(
        "ts_parse(" + parser + ", text) -> tokid int4, token text", listed_rows<fts::list_tokens>);
    if (parser == "text") types.volatility = parse.volatility = Volatility::kStable;
  }
  for (const std::string parameters : {"text", "regconfig, text"}) {
    registry
        .add_set_returning("ts_debug(" + parameters +
                               ") -> alias text, description text, token text, "
                               "dictionaries regdictionary[], dictionary regdictionary, "
                               "lexemes text[]",
                           listed_rows<fts::list_analysis>)
        .stable();
  }
  registry.add("ts_lexize(regdictionary, text) -> text[]", [](const Call& call) {
    return fts::lexemes_from(static_cast<Oid>(call.integer(0)), call.bytes(1), call, call.arena());
  });
}

}  // namespace sw
