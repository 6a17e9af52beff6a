// The configurations and dictionaries of text search.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

ast::SearchOption search_option(Parser& p) {
  ast::SearchOption option{.name = label(p)};
  if (!p.accept("=")) return option;
  option.is_number = at_signed_number(p);
  if (option.is_number) {
    option.value = {.name = signed_number(p)};
  } else if (p.token().is_string()) {
    option.value = {.name = string_constant(p)};
  } else {
    // A reserved word will do, such as `default` or `false`.
    option.value = p.at(".", 1) ? object_name(p) : ast::QualifiedName{.name = label(p)};
  }
  return option;
}

ast::AlterSearchMapping search_mapping(Parser& p, ast::QualifiedName configuration) {
  using enum ast::AlterSearchMapping::Action;
  ast::AlterSearchMapping change{.configuration = std::move(configuration)};
  change.action = p.expect_choice<ast::AlterSearchMapping::Action>(
      {{"add mapping", kAdd}, {"alter mapping", kSet}, {"drop mapping", kDrop}});
  change.if_exists = change.action == kDrop && p.accept("if exists");
  if (change.action != kSet || !p.at("replace")) {
    p.expect("for");
    change.token_types = list_of(p, name);
  }
  if (change.action == kSet && p.accept("replace")) {
    change.action = kReplace;
    change.dictionaries.push_back(object_name(p));
    p.expect("with");
    change.dictionaries.push_back(object_name(p));
  } else if (change.action != kDrop) {
    p.expect("with");
    change.dictionaries = list_of(p, object_name);
  }
  return change;
}

std::optional<ast::Statement> general_search_alteration(Parser& p, const ast::ObjectRef& object) {
  if (p.accept("owner to")) return ast::Statement{ast::AlterOwner{object, role_name(p)}};
  return optional_general_alteration(p, object);
}

}  // namespace

ast::CreateSearchConfiguration create_search_configuration(Parser& p) {
  return {object_name(p), parenthesized_list_of(p, search_option)};
}

ast::Statement alter_search_configuration(Parser& p) {
  const ast::ObjectRef object{ast::ObjectKind::kSearchConfiguration, object_name(p)};
  if (auto statement = general_search_alteration(p, object)) return std::move(*statement);
  return {search_mapping(p, object.name)};
}

ast::CreateSearchDictionary create_search_dictionary(Parser& p) {
  return {object_name(p), parenthesized_list_of(p, search_option)};
}

ast::Statement alter_search_dictionary(Parser& p) {
  const ast::ObjectRef object{ast::ObjectKind::kSearchDictionary, object_name(p)};
  if (auto statement = general_search_alteration(p, object)) return std::move(*statement);
  return {ast::AlterSearchDictionary{object.name, parenthesized_list_of(p, search_option)}};
}

}  // namespace sw::grammar
