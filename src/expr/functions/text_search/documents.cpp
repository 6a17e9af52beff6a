// The functions that read natural text under a configuration: as a document, as a query, or for a
// headline. In JSON, each string is a text of its own.
#include "base/stack_depth.h"
#include "expr/function_family.h"
#include "expr/functions/json/arguments.h"
#include "expr/functions/text_search/configured_call.h"
#include "expr/text_search/headline.h"
#include "types/text_search/matching.h"

namespace sw::fts {
namespace {

// Which parts of a JSON document are indexed.
struct JsonParts {
  bool keys = false;
  bool strings = false;
  bool numbers = false;
  bool booleans = false;
};

JsonParts read_json_parts(JsonView filter, Arena& arena) {
  const auto mistake = [](std::string message) {
    return invalid_json_operand(std::move(message))
        .hint(R"(Possible values are: "string", "numeric", "boolean", "key", and "all".)");
  };
  if (filter.kind() == JsonKind::kObject) {
    throw mistake("wrong flag type, only arrays and scalars are allowed");
  }
  JsonParts parts;
  for (const JsonMember& flag :
       filter.is_container() ? filter.members(arena) : std::vector<JsonMember>{{"", filter}}) {
    if (flag.value.kind() != JsonKind::kString) throw mistake("flag array element is not a string");
    const std::string name = to_lower(flag.value.payload());
    if (name == "all") {
      parts = {true, true, true, true};
    } else if (name == "key") {
      parts.keys = true;
    } else if (name == "string") {
      parts.strings = true;
    } else if (name == "numeric") {
      parts.numbers = true;
    } else if (name == "boolean") {
      parts.booleans = true;
    } else {
      throw mistake(fmt::format("wrong flag in flag array: \"{}\"", flag.value.payload()));
    }
  }
  return parts;
}

void add_json_parts(JsonView json, JsonParts parts, DocumentBuilder& document, Arena& arena) {
  check_stack_depth();
  const auto add = [&](Bytes text) {
    if (document.add(text)) document.skip_place();
  };
  const JsonKind kind = json.kind();
  if ((kind == JsonKind::kString && parts.strings) ||
      (kind == JsonKind::kNumber && parts.numbers) ||
      (kind == JsonKind::kBoolean && parts.booleans)) {
    add(json.to_sql_text(arena).as_bytes());
  }
  for (const JsonMember& member : json.members(arena)) {
    if (kind == JsonKind::kObject && parts.keys) add(member.key);
    add_json_parts(member.value, parts, document, arena);
  }
}

Value vector_of_text(Bytes text, Oid configuration, const Call& call) {
  DocumentBuilder document(configuration, call.context);
  document.add(text);
  return document.finish(call.arena());
}

Value text_to_vector(const Call& call) {
  const auto [first, configuration] = ConfiguredCall(call);
  return vector_of_text(call.bytes(first), configuration, call);
}

Value json_to_vector(const Call& call) {
  const auto [first, configuration] = ConfiguredCall(call);
  const JsonParts parts = call.args.size() > first + 1
                              ? read_json_parts(json_argument(call, first + 1), call.arena())
                              : JsonParts{.strings = true};
  DocumentBuilder document(configuration, call.context);
  add_json_parts(decodable_json_argument(call, first), parts, document, call.arena());
  return document.finish(call.arena());
}

template <auto kParse>
Value query_in_syntax(const Call& call) {
  const auto [first, configuration] = ConfiguredCall(call);
  Analyzer analyzer(configuration, call.context);
  const auto expand = [&](const QueryNode& operand) {
    return analyzer.make_query_part(operand, QueryNode::Kind::kPhrase, call.arena());
  };
  return make_query(kParse(call.bytes(first), expand, call.arena()), call.arena());
}

QueryTree query_of_words(Bytes text, QueryNode::Kind kind, Oid configuration, const Call& call) {
  Analyzer analyzer(configuration, call.context);
  return analyzer.make_query_part({.lexeme = text}, kind, call.arena()).tree;
}

template <QueryNode::Kind kKind>
Value words_to_query(const Call& call) {
  const auto [first, configuration] = ConfiguredCall(call);
  return make_query(query_of_words(call.bytes(first), kKind, configuration, call), call.arena());
}

Value match_text(const Call& call) {
  const Oid configuration = default_configuration(call.context.format);
  const VectorView vector(vector_of_text(call.bytes(0), configuration, call));
  const QueryTree query =
      call.type(1).oid() == type_oid::kTsquery
          ? read_query(call[1], call.arena())
          : query_of_words(call.bytes(1), QueryNode::Kind::kAnd, configuration, call);
  InterruptPacer pacer(call.context.interrupt);
  return Value::from_bool(vector_matches(vector, query, pacer));
}

using StringConverter = FunctionRef<std::string(Bytes)>;

// As JSON text, without blanks.
void append_with_strings_converted(JsonView json, StringConverter convert, Arena& arena,
                                   std::string& out) {
  check_stack_depth();
  const bool is_object = json.kind() == JsonKind::kObject;
  if (json.kind() == JsonKind::kString) {
    append_json_string(convert(json.to_sql_text(arena).as_bytes()), out);
    check_value_size(out.size());
  } else if (!json.is_container()) {
    out += json.kind() == JsonKind::kNull ? "null" : json.to_sql_text(arena).as_bytes();
  } else {
    out.push_back(is_object ? '{' : '[');
    const std::size_t start = out.size();
    for (const JsonMember& member : json.members(arena)) {
      if (out.size() > start) out.push_back(',');
      if (is_object) {
        append_json_string(member.key, out);
        out.push_back(':');
      }
      append_with_strings_converted(member.value, convert, arena, out);
    }
    out.push_back(is_object ? '}' : ']');
  }
}

Value headline(const Call& call) {
  const auto [first, configuration] = ConfiguredCall(call);
  Analyzer analyzer(configuration, call.context);
  const QueryTree query = read_query(call[first + 1], call.arena());
  const HeadlineOptions options =
      HeadlineOptions::parse(call.args.size() > first + 2 ? call.bytes(first + 2) : "");
  const auto convert = [&](Bytes text) { return make_headline(text, query, options, analyzer); };
  const Oid type = call.result_type().oid();
  if (type == type_oid::kText) return call.copy(convert(call.bytes(first)));
  std::string json;
  append_with_strings_converted(decodable_json_argument(call, first), convert, call.arena(), json);
  return type == type_oid::kJson ? call.copy(json) : parse_jsonb(json, call.arena());
}

}  // namespace
}  // namespace sw::fts

namespace sw {

void add_document_functions(FunctionRegistry& registry) {
  // Without a configuration it follows a setting, and so cannot stand in an index.
  const auto add = [&](std::string_view name, std::string_view parameters, std::string_view result,
                       ScalarFunction function) {
    registry.add(fmt::format("{}(regconfig, {}) -> {}", name, parameters, result), function);
    registry.add(fmt::format("{}({}) -> {}", name, parameters, result), function).stable();
  };
  add("to_tsvector", "text", "tsvector", fts::text_to_vector);
  for (const std::string json : {"json", "jsonb"}) {
    add("to_tsvector", json, "tsvector", fts::json_to_vector);
    add(json + "_to_tsvector", json + ", jsonb", "tsvector", fts::json_to_vector);
  }
  add("to_tsquery", "text", "tsquery", fts::query_in_syntax<fts::parse_query>);
  add("websearch_to_tsquery", "text", "tsquery", fts::query_in_syntax<fts::parse_web_query>);
  add("plainto_tsquery", "text", "tsquery", fts::words_to_query<fts::QueryNode::Kind::kAnd>);
  add("phraseto_tsquery", "text", "tsquery", fts::words_to_query<fts::QueryNode::Kind::kPhrase>);
  for (const std::string document : {"text", "json", "jsonb"}) {
    add("ts_headline", document + ", tsquery", document, fts::headline);
    add("ts_headline", document + ", tsquery, text", document, fts::headline);
  }
  registry.add("@@(text, text) -> bool", fts::match_text).stable();
  registry.add("@@(text, tsquery) -> bool", fts::match_text).stable();
  registry
      .add("get_current_ts_config() -> regconfig",
           [](const Call& call) {
             return Value::from_int(fts::default_configuration(call.context.format));
           })
      .stable();
}

}  // namespace sw
