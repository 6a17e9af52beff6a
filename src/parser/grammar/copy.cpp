// COPY.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

std::string listed_word(Parser& p) {
  if (at_signed_number(p)) p.fail();
  return option_value(p);
}

ast::Option listed_copy_option(Parser& p) {
  ast::Option option{.offset = p.offset()};
  option.name = label(p);
  if (p.accept("*")) {
    option.value = "*";
  } else if (p.at("default")) {
    option.value = label(p);
  } else if (p.at("(")) {
    option.list = parenthesized_list_of(p, listed_word);
  } else if (!p.at_any(", )")) {
    option.value = option_value(p);
  }
  return option;
}

// The older syntax, with no parentheses.
std::optional<ast::Option> optional_keyword_copy_option(Parser& p) {
  const int offset = p.offset();
  if (p.at_any("binary csv"))
    return ast::Option{.name = "format", .value = label(p), .offset = offset};
  if (p.at_any("freeze header"))
    return ast::Option{.name = label(p), .value = "true", .offset = offset};
  if (p.at_any("delimiter null quote escape encoding")) {
    ast::Option option{.name = label(p), .offset = offset};
    if (option.name != "encoding") p.accept("as");
    option.value = string_constant(p);
    return option;
  }
  const auto forced = p.accept_choice<const char*>({
      {"force quote", "force_quote"},
      {"force not null", "force_not_null"},
      {"force null", "force_null"},
  });
  if (!forced) return std::nullopt;
  if (p.accept("*")) return ast::Option{.name = *forced, .value = "*", .offset = offset};
  return ast::Option{.name = *forced, .list = list_of(p, name), .offset = offset};
}

void copy_options(Parser& p, ast::OptionList& options) {
  p.accept("with");
  if (p.at("(")) {
    const ast::OptionList listed = parenthesized_list_of(p, listed_copy_option);
    options.insert(options.end(), listed.begin(), listed.end());
    return;
  }
  while (auto option = optional_keyword_copy_option(p)) options.push_back(std::move(*option));
}

std::optional<std::string> copy_file(Parser& p) {
  const int offset = p.offset();
  const bool is_program = p.accept("program");
  if (is_program) p.refuse("COPY with PROGRAM", offset);
  // As in PostgreSQL, either word means the client.
  if (!p.accept_any("stdin stdout")) return string_constant(p);
  if (is_program) throw mistake("STDIN/STDOUT not allowed with PROGRAM");
  return std::nullopt;
}

ast::Copy copy_query(Parser& p) {
  IntoClause into;
  ast::Copy result{.query = shared(data_statement(p, &into))};
  if (into) p.refuse("COPY (SELECT INTO)");
  p.expect(") to");
  result.file = copy_file(p);
  copy_options(p, result.options);
  return result;
}

}  // namespace

ast::Copy copy(Parser& p) {
  if (p.accept("(")) return copy_query(p);
  ast::Copy result;
  if (const int offset = p.offset(); p.accept("binary")) {
    result.options.push_back({.name = "format", .value = "binary", .offset = offset});
  }
  result.table = relation_name(p);
  result.columns = optional_name_list(p);
  result.is_from = p.expect_choice<bool>({{"from", true}, {"to", false}});
  result.file = copy_file(p);
  if (const int offset = p.offset(); p.accept("delimiters") || p.accept("using delimiters")) {
    result.options.push_back({.name = "delimiter", .value = string_constant(p), .offset = offset});
  }
  copy_options(p, result.options);
  const int where_offset = p.offset();
  result.where = where_clause(p);
  if (result.where && !result.is_from) {
    throw mistake("WHERE clause not allowed with COPY TO", where_offset);
  }
  return result;
}

}  // namespace sw::grammar
