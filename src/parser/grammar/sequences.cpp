// CREATE SEQUENCE, and the options that identity columns share with it.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

std::string sequence_type(Parser& p) {
  ast::TypeName type = simple_type_name(p);
  const bool is_plain = type.name.schema.empty() || type.name.schema == "pg_catalog";
  if (!is_plain || !type.modifiers.empty()) p.refuse("this type of sequence", type.name.offset);
  return std::move(type.name.name);
}

}  // namespace

std::optional<ast::Option> optional_sequence_option(Parser& p) {
  const int offset = p.offset();
  if (const auto numeric = p.accept_choice<const char*>({
          {"cache", "cache"},
          {"increment by", "increment"},
          {"increment", "increment"},
          {"maxvalue", "maxvalue"},
          {"minvalue", "minvalue"},
          {"restart with", "restart"},
          {"start with", "start"},
          {"start", "start"},
      })) {
    return ast::Option{.name = *numeric, .value = signed_number(p), .offset = offset};
  }
  if (const auto bare = p.accept_choice<const char*>(
          {{"no maxvalue", "maxvalue"}, {"no minvalue", "minvalue"}, {"restart", "restart"}})) {
    ast::Option option{.name = *bare, .offset = offset};
    if (option.name == "restart" && at_signed_number(p)) option.value = signed_number(p);
    return option;
  }
  if (const auto cycles =
          p.accept_choice<const char*>({{"cycle", "true"}, {"no cycle", "false"}})) {
    return ast::Option{.name = "cycle", .value = *cycles, .offset = offset};
  }
  if (const auto named = p.accept_choice<const char*>(
          {{"owned by", "owned_by"}, {"sequence name", "sequence_name"}})) {
    return ast::Option{.name = *named, .list = dotted_names(p), .offset = offset};
  }
  if (p.accept_any("logged unlogged")) {
    p.refuse("LOGGED or UNLOGGED as an option of a sequence", offset);
    return ast::Option();
  }
  if (p.accept("as")) return ast::Option{.name = "as", .value = sequence_type(p), .offset = offset};
  return std::nullopt;
}

ast::OptionList sequence_options(Parser& p) {
  ast::OptionList options;
  while (auto option = optional_sequence_option(p)) options.push_back(std::move(*option));
  return options;
}

ast::CreateSequence create_sequence(Parser& p, ast::Persistence persistence) {
  const bool if_not_exists = p.accept("if not exists");
  return {.name = relation_name(p),
          .persistence = persistence,
          .if_not_exists = if_not_exists,
          .options = sequence_options(p)};
}

}  // namespace sw::grammar
