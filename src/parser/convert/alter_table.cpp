// Converts ALTER TABLE.
#include "parser/convert/convert.h"

namespace sw::convert {
namespace {

ast::alter::SetType set_type(std::string column, const RawNode& definition) {
  const RawNode& collate = definition["collClause"];
  return {.column = std::move(column),
          .type = type_name(definition["typeName"]),
          .collation = optional_name(collate["collname"], collate.offset()),
          .using_expr = expr(definition["raw_default"])};
}

ast::alter::SetIdentity set_identity(std::string column, const RawNode& list) {
  ast::alter::SetIdentity result{.column = std::move(column)};
  for (ast::Option& option : options(list)) {
    if (option.name == "generated") {
      const bool always = option.as_integer() == 'a';
      result.kind = always ? ast::IdentityKind::kAlways : ast::IdentityKind::kByDefault;
    } else {
      result.sequence_options.push_back(std::move(option));
    }
  }
  return result;
}

ast::alter::AlterConstraint alter_constraint(const RawNode& definition) {
  definition.skip("contype");
  return {.name = definition["conname"].string(),
          .deferrable = definition["deferrable"].flag(),
          .initially_deferred = definition["initdeferred"].flag()};
}

ast::alter::Action alter_action(const RawNode& node) {
  using namespace ast::alter;
  const std::string_view kind = node["subtype"].text();
  const std::string name = node["name"].string();
  const RawNode& definition = node["def"];
  const bool missing_ok = node["missing_ok"].flag();
  const bool cascade = cascades(node);

  if (kind == "AT_AddColumn") return AddColumn{column_definition(definition), missing_ok};
  if (kind == "AT_DropColumn") return DropColumn{name, missing_ok, cascade};
  if (kind == "AT_AlterColumnType") return set_type(name, definition);
  if (kind == "AT_ColumnDefault") return SetDefault{name, expr(definition)};
  if (kind == "AT_SetNotNull") return SetNotNull{name, true};
  if (kind == "AT_DropNotNull") return SetNotNull{name, false};
  if (kind == "AT_AddIdentity") return AddIdentity{name, identity(definition)};
  if (kind == "AT_SetIdentity") return set_identity(name, definition);
  if (kind == "AT_DropIdentity") return DropIdentity{name, missing_ok};
  if (kind == "AT_DropExpression") return DropExpression{name, missing_ok};
  if (kind == "AT_SetStatistics") return SetStatistics{name, definition.number()};
  if (kind == "AT_AlterConstraint") return alter_constraint(definition);
  if (kind == "AT_AddConstraint") return AddConstraint{table_constraint(definition)};
  if (kind == "AT_DropConstraint") return DropConstraint{name, missing_ok, cascade};
  if (kind == "AT_ValidateConstraint") return ValidateConstraint{name};
  if (kind == "AT_SetRelOptions") return SetOptions{options(definition), false};
  if (kind == "AT_ResetRelOptions") return SetOptions{options(definition), true};
  if (kind == "AT_SetLogged") return SetPersistence{ast::Persistence::kPermanent};
  if (kind == "AT_SetUnLogged") return SetPersistence{ast::Persistence::kUnlogged};
  if (kind == "AT_ChangeOwner") return SetOwner{role_name(node["newowner"])};
  throw node["subtype"].refusal();
}

}  // namespace

ast::AlterTable alter_table(const RawNode& node) {
  const ast::ObjectKind kind = object_kind(node["objtype"]);
  if (kind == ast::ObjectKind::kType) throw unsupported("altering a composite type");
  return {.kind = kind,
          .name = relation_name(node["relation"]),
          .if_exists = node["missing_ok"].flag(),
          .actions = each(node["cmds"], alter_action)};
}

}  // namespace sw::convert
