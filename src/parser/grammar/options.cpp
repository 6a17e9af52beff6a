// Lists of options, and small clauses that many statements share.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::Option utility_option(Parser& p) {
  ast::Option option{.offset = p.offset()};
  option.name = p.accept_any("analyze analyse") ? "analyze" : unreserved_word(p);
  if (!p.at_any(", )")) option.value = option_value(p);
  return option;
}

// A bare word is read as a type's name, as in PostgreSQL.
std::string storage_parameter_value(Parser& p) {
  const int offset = p.offset();
  if (p.token().is_string()) return string_constant(p);
  if (p.token(p.at_any("+ -") ? 1 : 0).is_number()) return signed_number(p);
  if (at_operator(p) || p.at("operator (")) return operator_name(p).name;
  if (!at_unreserved_word(p) || p.at("none")) return label(p);

  ast::TypeName word = type_name(p);
  const bool is_plain = word.name.schema.empty() || word.name.schema == "pg_catalog";
  if (!is_plain || !word.modifiers.empty() || word.is_array) {
    p.refuse("this kind of option value", offset);
  }
  return std::move(word.name.name);
}

ast::Option storage_parameter(Parser& p) {
  ast::Option option{.offset = p.offset()};
  option.name = label(p);
  if (p.accept(".")) option.name += "." + label(p);
  if (p.accept("=")) option.value = storage_parameter_value(p);
  return option;
}

void definition_element(Parser& p) {
  label(p);
  if (p.accept("=")) definition_value(p);
}

}  // namespace

std::string word_or_string(Parser& p) {
  return p.token().is_string() ? string_constant(p) : unreserved_word(p);
}

std::string option_value(Parser& p) {
  if (at_signed_number(p)) return signed_number(p);
  return p.at_any("true false on") ? label(p) : word_or_string(p);
}

ast::OptionList utility_options(Parser& p) { return parenthesized_list_of(p, utility_option); }

bool accept_flag(Parser& p, const Phrase& keyword, ast::OptionList& options) {
  const int offset = p.offset();
  const bool is_respelled = keyword.text() == "analyze" && p.accept("analyse");
  if (!is_respelled && !p.accept(keyword)) return false;
  options.push_back({.name = std::string(keyword.text()), .offset = offset});
  return true;
}

ast::OptionList storage_parameters(Parser& p) {
  return parenthesized_list_of(p, storage_parameter);
}

ast::OptionList storage_parameters_clause(Parser& p) {
  return p.accept("with") ? storage_parameters(p) : ast::OptionList();
}

void definition(Parser& p) { each_in_parentheses(p, definition_element); }

void definition_value(Parser& p) {
  if (at_type_or_function_name(p) && !p.at("operator (")) {
    routine_type(p);
  } else {
    storage_parameter_value(p);
  }
}

void tablespace_clause(Parser& p, const Phrase& introduction) {
  const int offset = p.offset();
  if (p.accept(introduction) && name(p) != "pg_default") p.refuse("TABLESPACE", offset);
}

bool cascade_clause(Parser& p) { return !p.accept("restrict") && p.accept("cascade"); }

}  // namespace sw::grammar
