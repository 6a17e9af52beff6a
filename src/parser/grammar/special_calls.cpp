// What looks like a call but has a syntax of its own, and the values such as CURRENT_DATE.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// Each of these reads what is between the parentheses. `offset` is the keyword's.
using SpecialRule = ast::ExprPtr (*)(Parser& p, int offset);

ast::ExprPtr cast_call(Parser& p, int offset) {
  ast::ExprPtr value = expression(p);
  p.expect("as");
  return make_expr(p, ast::Cast{std::move(value), type_name(p)}, offset);
}

ast::ExprPtr treat_call(Parser& p, int offset) {
  ast::ExprPtr value = expression(p);
  p.expect("as");
  return built_in_call(p, type_name(p).name.name, {std::move(value)}, offset);
}

template <ast::Conditional::Kind kKind>
ast::ExprPtr conditional_call(Parser& p, int offset) {
  return make_expr(p, ast::Conditional{kKind, expressions(p)}, offset);
}

ast::ExprPtr nullif_call(Parser& p, int offset) {
  ast::ExprPtr value = expression(p);
  p.expect(",");
  return make_expr(
      p, ast::Conditional{ast::Conditional::Kind::kNullIf, {std::move(value), expression(p)}},
      offset);
}

ast::ExprPtr collation_for_call(Parser& p, int offset) {
  return built_in_call(p, "pg_collation_for", {expression(p)}, offset);
}

ast::ExprPtr extract_call(Parser& p, int offset) {
  const int field_offset = p.offset();
  const bool is_word = at_identifier(p) || p.at_any("year month day hour minute second");
  ast::ExprPtr field = make_expr(
      p, ast::Literal{LiteralKind::kString, is_word ? label(p) : string_constant(p)}, field_offset);
  p.expect("from");
  return built_in_call(p, "extract", {std::move(field), expression(p)}, offset);
}

ast::ExprPtr normalize_call(Parser& p, int offset) {
  ast::ExprList arguments{expression(p)};
  if (p.accept(",")) {
    arguments.push_back(optional_normal_form(p));
    if (arguments.back() == nullptr) p.fail();
  }
  return built_in_call(p, "normalize", std::move(arguments), offset);
}

ast::ExprPtr position_call(Parser& p, int offset) {
  ast::ExprPtr sought = restricted_expression(p);
  p.expect("in");
  return built_in_call(p, "position", {restricted_expression(p), std::move(sought)}, offset);
}

// OVERLAY and SUBSTRING can also be called as any function is. Until a keyword shows otherwise,
// this reads them so.
ast::ExprList leading_arguments(Parser& p) {
  return p.at(")") ? ast::ExprList() : list_of(p, argument);
}

bool is_lone_expression(const ast::ExprList& arguments) {
  return arguments.size() == 1 && arguments.front()->as<ast::NamedArgument>() == nullptr;
}

ast::ExprPtr ordinary_call(Parser& p, std::string function, ast::ExprList arguments, int offset) {
  return make_expr(p,
                   ast::FunctionCall{.name = {.name = std::move(function), .offset = offset},
                                     .arguments = std::move(arguments)},
                   offset);
}

ast::ExprPtr overlay_call(Parser& p, int offset) {
  ast::ExprList arguments = leading_arguments(p);
  if (!is_lone_expression(arguments) || !p.accept("placing")) {
    return ordinary_call(p, "overlay", std::move(arguments), offset);
  }
  arguments.push_back(expression(p));
  p.expect("from");
  arguments.push_back(expression(p));
  if (p.accept("for")) arguments.push_back(expression(p));
  return built_in_call(p, "overlay", std::move(arguments), offset);
}

ast::ExprPtr substring_call(Parser& p, int offset) {
  ast::ExprList arguments = leading_arguments(p);
  if (!is_lone_expression(arguments) || !p.at_any("from for similar")) {
    return ordinary_call(p, "substring", std::move(arguments), offset);
  }
  if (p.accept("similar")) {
    arguments.push_back(expression(p));
    p.expect("escape");
    arguments.push_back(expression(p));
  } else if (p.accept("from")) {
    arguments.push_back(expression(p));
    if (p.accept("for")) arguments.push_back(expression(p));
  } else {
    p.expect("for");
    ast::ExprPtr length = expression(p);
    if (p.accept("from")) {
      arguments.push_back(expression(p));
    } else {
      // The cast keeps a string from being taken for a pattern's escape.
      arguments.push_back(make_expr(p, ast::Literal{LiteralKind::kInt4, "1"}, -1));
      length = make_expr(p, ast::Cast{length, built_in_type("int4")}, -1);
    }
    arguments.push_back(std::move(length));
  }
  return built_in_call(p, "substring", std::move(arguments), offset);
}

ast::ExprPtr trim_call(Parser& p, int offset) {
  const std::string_view function =
      p.accept_choice<std::string_view>(
           {{"leading", "ltrim"}, {"trailing", "rtrim"}, {"both", "btrim"}})
          .value_or("btrim");
  const bool starts_with_from = p.accept("from");
  ast::ExprList arguments = expressions(p);
  if (!starts_with_from && arguments.size() == 1 && p.accept("from")) {
    ast::ExprPtr characters = arguments.front();
    arguments = expressions(p);
    arguments.push_back(std::move(characters));
  }
  return built_in_call(p, function, std::move(arguments), offset);
}

constexpr Choice<SpecialRule> kSpecialCalls[] = {
    {"cast (", cast_call},
    {"coalesce (", conditional_call<ast::Conditional::Kind::kCoalesce>},
    {"collation for (", collation_for_call},
    {"extract (", extract_call},
    {"greatest (", conditional_call<ast::Conditional::Kind::kGreatest>},
    {"least (", conditional_call<ast::Conditional::Kind::kLeast>},
    {"normalize (", normalize_call},
    {"nullif (", nullif_call},
    {"overlay (", overlay_call},
    {"position (", position_call},
    {"substring (", substring_call},
    {"treat (", treat_call},
    {"trim (", trim_call},
};

struct SessionWord {
  Phrase keyword;
  ast::SessionValue::Kind kind;
  bool takes_precision = false;
};

constexpr SessionWord kSessionWords[] = {
    {"current_catalog", ast::SessionValue::Kind::kCurrentCatalog},
    {"current_date", ast::SessionValue::Kind::kCurrentDate},
    {"current_role", ast::SessionValue::Kind::kCurrentRole},
    {"current_schema", ast::SessionValue::Kind::kCurrentSchema},
    {"current_time", ast::SessionValue::Kind::kCurrentTime, true},
    {"current_timestamp", ast::SessionValue::Kind::kCurrentTimestamp, true},
    {"current_user", ast::SessionValue::Kind::kCurrentUser},
    {"localtime", ast::SessionValue::Kind::kLocalTime, true},
    {"localtimestamp", ast::SessionValue::Kind::kLocalTimestamp, true},
    {"session_user", ast::SessionValue::Kind::kSessionUser},
    {"user", ast::SessionValue::Kind::kUser},
};

const SessionWord* next_session_word(const Parser& p) {
  // This one may also name a function or a type.
  if (p.at("current_schema") && (p.at("(", 1) || p.token(1).is_string())) return nullptr;
  for (const SessionWord& word : kSessionWords) {
    if (p.at(word.keyword)) return &word;
  }
  return nullptr;
}

// PostgreSQL 15 has no such keyword, so it is known by its spelling.
bool at_merge_action(const Parser& p) { return p.at("(", 1) && p.token().is_word("merge_action"); }

bool at_xml_call(const Parser& p) {
  return p.at("(", 1) &&
         p.at_any("xmlconcat xmlelement xmlexists xmlforest xmlparse xmlpi xmlroot xmlserialize");
}

}  // namespace

bool at_special_call(const Parser& p) {
  if (p.peek().category == Keyword::Category::kUnreserved)
    return at_json_call(p) || at_merge_action(p);
  if (p.at("cast") || p.at("collation for") || next_session_word(p) || at_xml_call(p)) return true;
  for (const Choice<SpecialRule>& call : kSpecialCalls) {
    if (p.at(call.phrase)) return true;
  }
  return false;
}

ast::ExprPtr special_call(Parser& p) {
  const int offset = p.offset();
  if (const SessionWord* word = next_session_word(p)) {
    p.advance();
    ast::SessionValue value{word->kind};
    if (word->takes_precision && p.at("(")) value.precision = parenthesized(p, integer);
    return make_expr(p, value, offset);
  }
  for (const auto& [opening, rule] : kSpecialCalls) {
    if (!p.accept(opening)) continue;
    ast::ExprPtr call = rule(p, offset);
    p.expect(")");
    return call;
  }
  if (at_json_call(p)) return json_call(p);
  if (at_merge_action(p)) {
    p.advance(2);
    p.expect(")");
    return make_expr(p, ast::MergeAction(), offset);
  }
  if (!at_xml_call(p)) p.fail();
  p.advance(2);
  p.refuse_parenthesized("XML", offset);
  return make_expr(p, ast::Literal(), offset);
}

ast::ExprPtr optional_normal_form(Parser& p) {
  const int offset = p.offset();
  const auto form = p.accept_choice<const char*>(
      {{"nfc", "NFC"}, {"nfd", "NFD"}, {"nfkc", "NFKC"}, {"nfkd", "NFKD"}});
  return form ? make_expr(p, ast::Literal{LiteralKind::kString, *form}, offset) : nullptr;
}

}  // namespace sw::grammar
