// ALTER TABLE, INDEX, VIEW and SEQUENCE.
#include <span>

#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

namespace alter = ast::alter;

// An action that is read and refused.
struct MissingAction {
  Phrase words;
  std::string_view feature;
  void (*read_rest)(Parser&) = nullptr;
};

void some_name(Parser& p) { name(p); }
void some_relation(Parser& p) { relation_name(p); }
void some_type(Parser& p) { object_name(p); }
void some_method(Parser& p) { name_or_default(p); }
void foreign_options(Parser& p) {
  p.expect("(");
  p.skip_statement();
}

void generation_expression(Parser& p) { parenthesized(p, expression); }

constexpr MissingAction kMissingActions[] = {
    {"disable row level security", "row-level security"},
    {"disable rule", "DISABLE RULE", some_name},
    {"enable always rule", "ENABLE RULE", some_name},
    {"enable replica rule", "ENABLE RULE", some_name},
    {"enable row level security", "row-level security"},
    {"enable rule", "ENABLE RULE", some_name},
    {"force row level security", "row-level security"},
    {"inherit", "table inheritance", some_relation},
    {"no force row level security", "row-level security"},
    {"no inherit", "table inheritance", some_relation},
    {"not of", "ALTER TABLE ... NOT OF"},
    {"of", "ALTER TABLE ... OF", some_type},
    {"options", "OPTIONS for a table", foreign_options},
    {"set access method", "SET ACCESS METHOD", some_method},
    {"set tablespace", "SET TABLESPACE", some_name},
    {"set without oids", "SET WITHOUT OIDS"},
};

constexpr MissingAction kMissingColumnActions[] = {
    {"options", "OPTIONS for a column", foreign_options},
    {"set expression as", "SET EXPRESSION", generation_expression},
};

bool refuse_action(Parser& p, std::span<const MissingAction> actions) {
  const int offset = p.offset();
  for (const auto& [words, feature, read_rest] : actions) {
    if (!p.accept(words)) continue;
    p.refuse(feature, offset);
    if (read_rest != nullptr) read_rest(p);
    return true;
  }
  return false;
}

alter::SetIdentity set_identity(Parser& p, std::string column) {
  alter::SetIdentity action{.column = std::move(column)};
  do {
    if (p.accept("set generated")) {
      if (action.kind) p.reject(mistake("conflicting or redundant options"));
      action.kind = identity_kind(p);
      continue;
    }
    const bool is_restart = p.at("restart");
    if (!is_restart) p.expect("set");
    std::optional<ast::Option> option = optional_sequence_option(p);
    if (!option) p.fail();
    const std::string& setting = option->name;
    if (!is_restart && (setting == "as" || setting == "restart" || setting == "owned_by")) {
      throw mistake(fmt::format("sequence option \"{}\" not supported here", setting),
                    option->offset);
    }
    action.sequence_options.push_back(std::move(*option));
  } while (p.at_any("set restart"));
  return action;
}

alter::Action alter_column(Parser& p) {
  if (at_integer(p)) {
    const std::int32_t position = signed_integer(p);
    p.expect("set statistics");
    return alter::SetStatistics{.target = statistics_target(p), .position = position};
  }
  const std::string column = name(p);
  if (p.accept("set default")) return alter::SetDefault{column, expression(p)};
  if (p.accept("drop default")) return alter::SetDefault{column, nullptr};
  if (p.accept("set not null")) return alter::SetNotNull{column, true};
  if (p.accept("drop not null")) return alter::SetNotNull{column, false};
  if (p.accept("drop expression")) return alter::DropExpression{column, p.accept("if exists")};
  if (p.accept("drop identity")) return alter::DropIdentity{column, p.accept("if exists")};
  if (p.accept("set statistics")) return alter::SetStatistics{column, statistics_target(p)};
  if (p.accept("add generated")) {
    const ast::IdentityKind kind = identity_kind(p);
    p.expect("as");
    return alter::AddIdentity{column, identity(p, kind)};
  }
  if (p.accept("type") || p.accept("set data type")) {
    return alter::SetType{.column = column,
                          .type = type_name(p),
                          .collation = collate_clause(p),
                          .using_expr = p.accept("using") ? expression(p) : nullptr};
  }
  if (auto tuning = optional_column_tuning(p, column)) return std::move(*tuning);
  if (refuse_action(p, kMissingColumnActions)) return {};
  return set_identity(p, column);
}

alter::Action add_action(Parser& p) {
  if (at_table_constraint(p)) return alter::AddConstraint{table_constraint(p)};
  p.accept("column");
  const bool if_not_exists = p.accept("if not exists");
  return alter::AddColumn{column_definition(p), if_not_exists};
}

alter::Action drop_action(Parser& p) {
  const bool is_constraint = !p.accept("column") && p.accept("constraint");
  const bool if_exists = p.accept("if exists");
  if (is_constraint) return alter::DropConstraint{name(p), if_exists, cascade_clause(p)};
  return alter::DropColumn{name(p), if_exists, cascade_clause(p)};
}

alter::Action table_action(Parser& p) {
  if (p.accept("add")) return add_action(p);
  if (p.accept("drop")) return drop_action(p);
  if (p.accept("alter constraint")) return alter_constraint(p);
  if (p.accept("alter column") || p.accept("alter")) return alter_column(p);
  if (p.accept("validate constraint")) return alter::ValidateConstraint{name(p)};
  if (auto action = optional_trigger_switch(p)) return std::move(*action);
  if (auto tuning = optional_table_tuning(p)) return std::move(*tuning);
  if (p.accept("owner to")) return alter::SetOwner{role_name(p)};
  if (p.accept("set logged")) return alter::SetPersistence{ast::Persistence::kPermanent};
  if (p.accept("set unlogged")) return alter::SetPersistence{ast::Persistence::kUnlogged};
  if (refuse_action(p, kMissingActions)) return {};
  const bool reset = p.expect_choice<bool>({{"set", false}, {"reset", true}});
  return alter::SetOptions{storage_parameters(p), reset};
}

// What follows RENAME, when it is not the relation itself that is renamed.
ast::Rename rename_member(Parser& p, const ast::ObjectRef& relation, bool if_exists) {
  using enum ast::ObjectKind;
  const bool is_constraint = relation.kind == kTable && p.accept("constraint");
  if (!is_constraint) p.accept("column");
  ast::ObjectRef member{is_constraint ? kConstraint : kColumn, relation.name, name(p)};
  p.expect("to");
  return {std::move(member), name(p), if_exists};
}

}  // namespace

ast::Statement alter_relation(Parser& p, ast::ObjectKind kind) {
  using enum ast::ObjectKind;
  const bool is_materialized = kind == kMaterializedView;
  if ((kind == kTable || kind == kIndex || is_materialized) && p.accept("all in tablespace")) {
    p.refuse_statement("SET TABLESPACE");
    return {};
  }
  const bool if_exists = p.accept("if exists");
  const ast::ObjectRef relation{kind,
                                kind == kTable ? relation_with_children(p) : relation_name(p)};
  if (auto statement = optional_general_alteration(p, relation, if_exists)) {
    return std::move(*statement);
  }
  if ((kind == kTable || kind == kView || is_materialized) && p.accept("rename")) {
    return {rename_member(p, relation, if_exists)};
  }
  if (accept_partition_action(p, kind)) return {};
  if ((kind == kIndex || is_materialized) && !if_exists && accept_extension_dependency(p))
    return {};
  if (kind == kSequence) {
    ast::OptionList options = sequence_options(p);
    if (!options.empty()) return {ast::AlterSequence{relation.name, if_exists, std::move(options)}};
  }
  return {ast::AlterTable{kind, relation.name, if_exists, list_of(p, table_action)}};
}

std::int32_t statistics_target(Parser& p) { return p.accept("default") ? -1 : signed_integer(p); }

}  // namespace sw::grammar
