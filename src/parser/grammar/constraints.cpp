// Keys, checks, foreign keys and exclusion constraints.
#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

// What may follow a table's constraint, in any order.
struct ConstraintAttributes {
  bool deferrable = false;
  bool not_deferrable = false;
  bool deferred = false;
  bool immediate = false;
  bool not_valid = false;
  bool no_inherit = false;
  bool enforced = false;

  bool may_defer() const { return deferrable || deferred; }
};

ConstraintAttributes constraint_attributes(Parser& p) {
  ConstraintAttributes said;
  while (true) {
    const int offset = p.offset();
    if (accept_enforcement(p)) {
      said.enforced = true;
      continue;
    }
    const std::optional<bool*> attribute = p.accept_choice<bool*>({
        {"deferrable", &said.deferrable},
        {"not deferrable", &said.not_deferrable},
        {"initially deferred", &said.deferred},
        {"initially immediate", &said.immediate},
        {"not valid", &said.not_valid},
        {"no inherit", &said.no_inherit},
    });
    if (!attribute) return said;
    **attribute = true;
    if (said.not_deferrable && said.deferred) {
      throw mistake("constraint declared INITIALLY DEFERRED must be DEFERRABLE", offset);
    }
    if ((said.not_deferrable && said.deferrable) || (said.immediate && said.deferred)) {
      throw mistake("conflicting constraint properties", offset);
    }
  }
}

void forbid_attribute(bool is_present, std::string_view kind, std::string_view attribute) {
  if (!is_present) return;
  throw SqlError(SqlState::kFeatureNotSupported,
                 fmt::format("{} constraints cannot be marked {}", kind, attribute));
}

void add_attributes(Parser& p, ast::Constraint& constraint, std::string_view kind) {
  const ConstraintAttributes said = constraint_attributes(p);
  const bool is_check = kind == "CHECK";
  forbid_attribute(said.may_defer() && is_check, kind, "DEFERRABLE");
  forbid_attribute(said.not_valid && !is_check && kind != "FOREIGN KEY", kind, "NOT VALID");
  forbid_attribute(said.no_inherit && !is_check, kind, "NO INHERIT");
  forbid_attribute(said.enforced && !is_check && kind != "FOREIGN KEY", kind, "ENFORCED");
  if (said.no_inherit) p.refuse("NO INHERIT", constraint.offset);
  constraint.deferrable = said.may_defer();
  constraint.initially_deferred = said.deferred;
  constraint.not_valid = said.not_valid;
}

ast::NameList include_clause(Parser& p) {
  return p.accept("include") ? name_list(p) : ast::NameList();
}

ast::OptionList index_parameters(Parser& p) {
  ast::OptionList options = storage_parameters_clause(p);
  tablespace_clause(p, "using index tablespace");
  return options;
}

// (a, b), or (a, b WITHOUT OVERLAPS).
ast::NameList key_columns(Parser& p) {
  p.expect("(");
  ast::NameList columns = list_of(p, name);
  if (const int offset = p.offset(); p.accept("without overlaps"))
    p.refuse("WITHOUT OVERLAPS", offset);
  p.expect(")");
  return columns;
}

// (a, b), or (a, PERIOD b).
ast::NameList foreign_key_columns(Parser& p) {
  p.expect("(");
  ast::NameList columns{name(p)};
  while (p.accept(",")) {
    const int offset = p.offset();
    const bool is_period = at_name(p, 1) && p.accept_word("period");
    columns.push_back(name(p));
    if (!is_period) continue;
    p.refuse("PERIOD in a foreign key", offset);
    break;
  }
  p.expect(")");
  return columns;
}

ast::KeyConstraint table_key(Parser& p, bool primary) {
  if (p.accept("using index")) return {.primary = primary, .existing_index = name(p)};
  const bool nulls_not_distinct = !primary && nulls_not_distinct_clause(p);
  return {.primary = primary,
          .columns = key_columns(p),
          .include = include_clause(p),
          .nulls_not_distinct = nulls_not_distinct,
          .options = index_parameters(p)};
}

ast::ExclusionConstraint::Element exclusion_element(Parser& p) {
  ast::IndexElement key = index_element(p);
  p.expect("with");
  return {std::move(key), operator_name(p)};
}

ast::ExclusionConstraint exclusion(Parser& p) {
  return {.method = p.accept("using") ? name(p) : "btree",
          .elements = parenthesized_list_of(p, exclusion_element),
          .include = include_clause(p),
          .options = index_parameters(p),
          .where = p.accept("where") ? parenthesized(p, expression) : nullptr};
}

// `set_columns` is null for ON UPDATE, which takes none.
ast::ForeignKeyConstraint::Action referential_action(Parser& p, ast::NameList* set_columns) {
  using enum ast::ForeignKeyConstraint::Action;
  const auto action = p.expect_choice<ast::ForeignKeyConstraint::Action>({
      {"no action", kNoAction},
      {"restrict", kRestrict},
      {"cascade", kCascade},
      {"set null", kSetNull},
      {"set default", kSetDefault},
  });
  if ((action == kSetNull || action == kSetDefault) && p.at("(")) {
    const int offset = p.offset();
    ast::NameList columns = name_list(p);
    if (set_columns == nullptr) {
      throw unsupported("a column list in an ON UPDATE action").at(offset);
    }
    *set_columns = std::move(columns);
  }
  return action;
}

ast::ForeignKeyConstraint references(Parser& p, ast::NameList columns) {
  p.expect("references");
  ast::ForeignKeyConstraint key{
      .columns = std::move(columns),
      .referenced_table = relation_name(p),
      .referenced_columns = p.at("(") ? foreign_key_columns(p) : ast::NameList()};
  if (const int offset = p.offset(); p.accept("match")) {
    if (p.accept("partial")) throw unsupported("MATCH PARTIAL").at(offset);
    key.match_full = p.expect_choice<bool>({{"full", true}, {"simple", false}});
  }
  const bool starts_with_update = p.accept("on update");
  if (starts_with_update) key.on_update = referential_action(p, nullptr);
  if (p.accept("on delete")) key.on_delete = referential_action(p, &key.set_columns);
  if (!starts_with_update && p.accept("on update")) key.on_update = referential_action(p, nullptr);
  return key;
}

}  // namespace

bool at_table_constraint(const Parser& p) {
  // EXCLUDE may also name a column.
  return p.at_any("constraint check unique primary foreign not") ||
         (p.at("exclude") && p.at_any("( using", 1));
}

ast::Constraint table_constraint(Parser& p) {
  ast::Constraint constraint{.offset = p.offset()};
  if (p.accept("constraint")) constraint.name = name(p);
  if (p.accept("check")) {
    constraint.node = ast::CheckConstraint{parenthesized(p, expression)};
    add_attributes(p, constraint, "CHECK");
  } else if (p.accept("unique")) {
    constraint.node = table_key(p, /*primary=*/false);
    add_attributes(p, constraint, "UNIQUE");
  } else if (p.accept("primary key")) {
    constraint.node = table_key(p, /*primary=*/true);
    add_attributes(p, constraint, "PRIMARY KEY");
  } else if (p.accept("not null")) {
    p.refuse("NOT NULL as a constraint of its own", constraint.offset);
    name(p);
    constraint_attributes(p);
  } else if (p.accept("exclude")) {
    constraint.node = exclusion(p);
    add_attributes(p, constraint, "EXCLUDE");
  } else {
    p.expect("foreign key");
    constraint.node = references(p, foreign_key_columns(p));
    add_attributes(p, constraint, "FOREIGN KEY");
  }
  return constraint;
}

ast::Constraint column_constraint(Parser& p) {
  const int offset = p.offset();
  if (p.accept("check")) {
    ast::CheckConstraint check{parenthesized(p, expression)};
    if (p.accept("no inherit")) p.refuse("NO INHERIT", offset);
    return {.node = std::move(check)};
  }
  if (p.at("references")) return {.node = references(p, {})};
  const bool primary = p.expect_choice<bool>({{"primary key", true}, {"unique", false}});
  return {.node = ast::KeyConstraint{.primary = primary,
                                     .nulls_not_distinct = !primary && nulls_not_distinct_clause(p),
                                     .options = index_parameters(p)}};
}

ast::alter::AlterConstraint alter_constraint(Parser& p) {
  std::string constraint = name(p);
  const int offset = p.offset();
  if (p.accept("inherit")) {
    p.refuse("table inheritance", offset);
    return {};
  }
  const ConstraintAttributes said = constraint_attributes(p);
  forbid_attribute(said.not_valid, "FOREIGN KEY", "NOT VALID");
  forbid_attribute(said.no_inherit, "FOREIGN KEY", "NO INHERIT");
  if (said.enforced) p.refuse("ALTER CONSTRAINT ... ENFORCED", offset);
  return {std::move(constraint), said.may_defer(), said.deferred};
}

void trigger_attributes(Parser& p, ast::CreateTrigger& trigger) {
  ast::Constraint said;
  add_attributes(p, said, "TRIGGER");
  trigger.deferrable = said.deferrable;
  trigger.initially_deferred = said.initially_deferred;
}

bool accept_enforcement(Parser& p) {
  if (p.at("not") && p.token(1).is_word("enforced")) {
    p.refuse("NOT ENFORCED", p.offset());
    p.advance();
  }
  return p.accept_word("enforced");
}

}  // namespace sw::grammar
