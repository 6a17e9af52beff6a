// What precedes BEGIN: options, variables, aliases and cursors.
#include <fmt/format.h>

#include "parser/parser.h"
#include "parser/plpgsql/body_parser.h"

namespace sw::plpgsql {

void BodyParser::compiler_options() {
  while (accept("#")) {
    if (accept("variable_conflict")) {
      if (!at_any({"error", "use_variable", "use_column"})) fail();
      program_.name_conflict = at("error")          ? NameConflict::kError
                               : at("use_variable") ? NameConflict::kUseVariable
                                                    : NameConflict::kUseColumn;
    } else {
      expect("print_strict_params");
      if (!at_any({"on", "off"})) fail();
      program_.prints_strict_parameters = at("on");
    }
    ++next_;
  }
}

// `block_start` is the block's label.
std::string BodyParser::new_name(ScopeId block_start) {
  if (!at_identifier()) fail();
  const std::string name = dotted_names_ahead().front();
  for (ScopeId at = scope_; at != block_start; at = program_.names[at].outer) {
    if (program_.names[at].text == name) fail("duplicate declaration");
  }
  return identifier();
}

void BodyParser::declaration(Block& block, ScopeId block_start) {
  if (at("<<")) throw mistake("block label must be placed before DECLARE, not after", offset());
  Variable variable{.line = line()};
  variable.name = new_name(block_start);

  if (accept("alias")) {
    expect("for");
    const std::vector<std::string> names = dotted_names_ahead();
    const std::optional<Program::Found> found = find_variable(names);
    if (names.empty()) fail();
    if (!found || found->names_used != names.size()) {
      throw SqlError(SqlState::kUndefinedObject,
                     fmt::format("variable \"{}\" does not exist", fmt::join(names, ".")))
          .at(offset());
    }
    next_ += 2 * names.size() - 1;
    expect(";");
    add_name(std::move(variable.name), found->variable);
    return;
  }

  if (at_any({"cursor", "scroll"}) || (at("no") && at("scroll", 1))) {
    cursor_declaration(variable);
  } else {
    variable.is_constant = accept("constant");
    variable.type = declared_type();
    if (at("collate")) {
      // Every collation that there is sorts by code point.
      const int at = offset();
      const std::string clause(text_of(skip_until({"not", "default", ":=", "=", ";"})));
      if (clause.find("\"C\"") == std::string::npos) throw unsupported(clause).at(at);
    }
    const int not_null_offset = offset();
    variable.is_not_null = accept("not");
    if (variable.is_not_null) expect("null");
    if (accept_any({"default", ":=", "="})) variable.initial_value = expression_until({";"});
    if (variable.is_not_null && !variable.initial_value) {
      throw SqlError(SqlState::kNullValueNotAllowed,
                     fmt::format("variable \"{}\" must have a default value, since it's declared "
                                 "NOT NULL",
                                 variable.name))
          .at(not_null_offset);
    }
  }
  expect(";");
  const bool has_fields = may_have_fields(variable.type);
  block.variables.push_back(add_variable(std::move(variable), has_fields));
}

DeclaredType BodyParser::declared_type() {
  using enum DeclaredType::Kind;
  const int start = offset();
  std::vector<std::string> names = dotted_names_ahead();
  if (names.empty()) fail("missing data type declaration");
  const std::size_t length = 2 * names.size() - 1;

  if (!at("%", length)) {
    const std::string_view text =
        text_of(skip_until({"collate", "not", "default", ":=", "=", ",", ")", ";"}));
    try {
      DeclaredType type{kNamed, parse_type_name(text)};
      type.name.name.offset = start;
      return type;
    } catch (SqlError& error) {
      error.parts().offset = start + std::max(error.parts().offset, 0);
      throw;
    }
  }

  next_ += length + 1;
  DeclaredType type{accept("rowtype") ? kOfRow : kOfColumn};
  if (type.kind == kOfColumn) {
    expect("type");
    if (const auto found = find_variable(names); found && found->names_used == names.size()) {
      return {.kind = kOfVariable, .variable = found->variable};
    }
    if (names.size() == 1)
      throw mistake(fmt::format("invalid type name \"{}%TYPE\"", names[0]), start);
    type.column = std::move(names.back());
    names.pop_back();
  }
  if (names.size() > 2) throw mistake("improper qualified name (too many dotted names)", start);
  type.name.name = {
      .schema = names.size() == 2 ? names[0] : "", .name = names.back(), .offset = start};
  return type;
}

// It errs towards true. That matters only where a variable has the name of a label.
bool BodyParser::may_have_fields(const DeclaredType& type) const {
  if (type.kind == DeclaredType::Kind::kOfVariable) return has_fields_[type.variable];
  const ast::QualifiedName& name = type.name.name;
  return !type.name.is_array &&
         (name.name == "record" || (name.schema != "pg_catalog" && name.name != "text"));
}

void BodyParser::cursor_declaration(Variable& cursor) {
  cursor.type = {DeclaredType::Kind::kNamed, {{"pg_catalog", "refcursor"}}};
  cursor.scrolls = !accept("no") && at("scroll");
  accept("scroll");
  expect("cursor");

  const ScopeId outside = scope_;
  add_name(cursor.name, std::nullopt);
  const ScopeId start = scope_;
  if (accept("(")) {
    do {
      Variable parameter{.line = line()};
      parameter.name = new_name(start);
      parameter.type = declared_type();
      const bool has_fields = may_have_fields(parameter.type);
      cursor.cursor_parameters.push_back(add_variable(std::move(parameter), has_fields));
    } while (accept(","));
    expect(")");
  }
  if (!accept_any({"for", "is"})) fail();
  cursor.cursor_query = {statement_in(skip_until({";"}, "statement"))};
  cursor.cursor_query->sql.is_for_cursor = true;
  scope_ = outside;
}

}  // namespace sw::plpgsql
