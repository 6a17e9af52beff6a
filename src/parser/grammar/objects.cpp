// Schemas, types and extensions, and what all objects share: DROP, COMMENT and some of ALTER.
#include "parser/grammar/grammar.h"
#include "parser/grammar/routines.h"

namespace sw::grammar {
namespace {

// The kinds that both DROP and COMMENT take.
std::optional<ast::ObjectKind> optional_object_kind(Parser& p) {
  using enum ast::ObjectKind;
  if (p.at("operator class") || p.at("operator family")) return std::nullopt;
  return p.accept_choice<ast::ObjectKind>({
      {"function", kFunction},
      {"procedure", kProcedure},
      {"routine", kRoutine},
      {"aggregate", kAggregate},
      {"operator", kOperator},
      {"cast", kCast},
      {"table", kTable},
      {"index", kIndex},
      {"view", kView},
      {"materialized view", kMaterializedView},
      {"statistics", kStatistics},
      {"sequence", kSequence},
      {"text search configuration", kSearchConfiguration},
      {"text search dictionary", kSearchDictionary},
      {"type", kType},
      {"domain", kDomain},
      {"schema", kSchema},
      {"extension", kExtension},
  });
}

ast::QualifiedName name_of_kind(Parser& p, ast::ObjectKind kind) {
  using enum ast::ObjectKind;
  if (has_signature(kind)) return signature_of_kind(p, kind);
  if (kind == kSchema || kind == kExtension) return simple_name(p);
  if (kind != kType && kind != kDomain) return object_name(p);
  // As in PostgreSQL, modifiers make no difference to which type is meant.
  ast::TypeName type = type_name(p);
  if (type.is_array) p.refuse("naming an array type here", type.name.offset);
  return std::move(type.name);
}

ast::ObjectRef commented_column(Parser& p) {
  ast::NameList parts = dotted_names(p);
  if (parts.size() == 1) {
    p.reject(mistake("column name must be qualified"));
    return {};
  }
  std::string column = std::move(parts.back());
  parts.pop_back();
  return {ast::ObjectKind::kColumn, qualified(p, std::move(parts)), std::move(column)};
}

ast::ObjectRef commented_constraint(Parser& p) {
  std::string constraint = name(p);
  p.expect("on");
  const bool is_domain = at_name(p, 1) && p.accept("domain");
  return {is_domain ? ast::ObjectKind::kDomain : ast::ObjectKind::kConstraint, object_name(p),
          std::move(constraint)};
}

ast::ObjectRef commented_object(Parser& p) {
  using enum ast::ObjectKind;
  if (p.accept("column")) return commented_column(p);
  if (p.accept("constraint")) return commented_constraint(p);
  if (p.accept("database")) return {kDatabase, simple_name(p)};
  if (p.accept("role")) return {kRole, simple_name(p)};
  const std::optional<ast::ObjectKind> kind = optional_object_kind(p);
  if (kind) return {*kind, name_of_kind(p, *kind)};
  commented_missing_object(p);
  return {};
}

ast::AlterEnum add_enum_value(Parser& p, ast::QualifiedName type) {
  ast::AlterEnum change{.name = std::move(type), .if_not_exists = p.accept("if not exists")};
  change.label = string_constant(p);
  if (const auto is_after = p.accept_choice<bool>({{"after", true}, {"before", false}})) {
    change.after_neighbor = *is_after;
    change.neighbor = string_constant(p);
  }
  return change;
}

}  // namespace

std::optional<ast::Statement> optional_general_alteration(Parser& p, const ast::ObjectRef& object,
                                                          bool if_exists) {
  using enum ast::ObjectKind;
  const ast::ObjectKind kind = object.kind;
  if (kind != kExtension && p.accept("rename to")) {
    return ast::Statement{ast::Rename{object, name(p), if_exists}};
  }
  if (kind != kIndex && kind != kSchema && kind != kDatabase && p.accept("set schema")) {
    return ast::Statement{ast::SetSchema{object, name(p), if_exists}};
  }
  // For a relation, this is one action of a list.
  if ((kind == kType || kind == kDomain || kind == kSchema || kind == kDatabase ||
       has_signature(kind)) &&
      p.accept("owner to")) {
    return ast::Statement{ast::AlterOwner{object, role_name(p)}};
  }
  return std::nullopt;
}

ast::CreateSchema create_schema(Parser& p) {
  ast::CreateSchema schema{.if_not_exists = p.accept("if not exists")};
  if (!p.at("authorization")) schema.name = name(p);
  if (p.accept("authorization")) schema.owner = role_name(p);
  if (p.at_any("create grant")) p.refuse_statement("CREATE SCHEMA with objects inside", p.offset());
  return schema;
}

ast::Statement alter_schema(Parser& p) {
  auto statement = optional_general_alteration(p, {ast::ObjectKind::kSchema, simple_name(p)});
  if (!statement) p.fail();
  return std::move(*statement);
}

ast::Statement create_type(Parser& p) {
  ast::CreateEnum type{.name = object_name(p)};
  if (p.accept("as enum")) {
    if (!p.accept("( )")) type.labels = parenthesized_list_of(p, string_constant);
  } else if (!p.at("as range") && p.accept("as")) {
    return {create_composite(p, std::move(type.name))};
  } else {
    create_other_type(p);
  }
  return {std::move(type)};
}

ast::Statement alter_type(Parser& p) {
  const ast::ObjectRef type{ast::ObjectKind::kType, object_name(p)};
  if (auto statement = optional_general_alteration(p, type)) return std::move(*statement);
  if (p.accept("add value")) return {add_enum_value(p, type.name)};
  if (p.accept("rename value")) {
    std::string old_label = string_constant(p);
    p.expect("to");
    return {ast::AlterEnum{.name = type.name,
                           .label = string_constant(p),
                           .old_label = std::move(old_label),
                           .after_neighbor = false}};
  }
  if (const int offset = p.offset(); p.accept("drop value")) {
    string_constant(p);
    throw unsupported("dropping a value of an enum").at(offset);
  }
  if (!p.at("set")) return {alter_composite(p, type.name)};
  alter_other_type(p);
  return {};
}

ast::CreateExtension create_extension(Parser& p) {
  ast::CreateExtension extension{.if_not_exists = p.accept("if not exists")};
  extension.name = name(p);
  p.accept("with");
  while (!p.at_statement_end()) {
    const int offset = p.offset();
    ast::OptionList& options = extension.options;
    if (p.accept("schema")) {
      options.push_back({.name = "schema", .value = name(p), .offset = offset});
    } else if (p.accept("version")) {
      options.push_back({.name = "new_version", .value = word_or_string(p), .offset = offset});
    } else if (p.accept("cascade")) {
      options.push_back({.name = "cascade", .value = "true", .offset = offset});
    } else {
      p.expect("from");
      word_or_string(p);
      throw unsupported("CREATE EXTENSION ... FROM").at(offset);
    }
  }
  return extension;
}

ast::Statement alter_extension(Parser& p) {
  const ast::ObjectRef extension{ast::ObjectKind::kExtension, simple_name(p)};
  if (auto statement = optional_general_alteration(p, extension)) return std::move(*statement);
  if (p.accept("update")) {
    ast::UpdateExtension update{.name = extension.name.name};
    if (p.accept("to")) update.version = word_or_string(p);
    return {std::move(update)};
  }
  p.refuse_statement(p.expect_choice<std::string_view>({
      {"add", "ALTER EXTENSION ... ADD"},
      {"drop", "ALTER EXTENSION ... DROP"},
  }));
  return {};
}

ast::Statement drop(Parser& p) {
  const std::optional<ast::ObjectKind> kind = optional_object_kind(p);
  if (!kind) return {drop_missing_object(p)};
  const bool concurrently = kind == ast::ObjectKind::kIndex && p.accept("concurrently");
  const bool if_exists = p.accept("if exists");
  const auto one = [&](Parser&) { return name_of_kind(p, *kind); };
  return {ast::Drop{.kind = *kind,
                    .names = kind == ast::ObjectKind::kCast ? std::vector{one(p)} : list_of(p, one),
                    .if_exists = if_exists,
                    .cascade = cascade_clause(p),
                    .concurrently = concurrently}};
}

ast::Statement comment(Parser& p) {
  ast::Comment result{.object = commented_object(p)};
  p.expect("is");
  if (!p.accept("null")) result.text = string_constant(p);
  const auto& [kind, owner, member] = result.object;
  if (kind != ast::ObjectKind::kDomain || member.empty()) return {std::move(result)};
  return {ast::AlterDomain{
      owner, ast::AlterDomain::CommentOnConstraint{member, result.text.value_or("")}}};
}

}  // namespace sw::grammar
