// Triggers.
#include <algorithm>

#include "parser/grammar/grammar.h"

namespace sw::grammar {
namespace {

void trigger_events_and_table(Parser& p, ast::CreateTrigger& trigger) {
  using Operation = ast::CreateTrigger::Operation;
  do {
    const auto operation = p.expect_choice<Operation>({
        {"insert", Operation::kInsert},
        {"update", Operation::kUpdate},
        {"delete", Operation::kDelete},
        {"truncate", Operation::kTruncate},
    });
    if (operation == Operation::kUpdate && p.accept("of")) trigger.columns = list_of(p, name);
    if (std::ranges::count(trigger.operations, operation) > 0) {
      throw mistake("duplicate trigger events specified", p.offset());
    }
    trigger.operations.push_back(operation);
  } while (p.accept("or"));
  p.expect("on");
  trigger.trigger.relation = relation_name(p);
}

void referencing_clause(Parser& p, ast::CreateTrigger& trigger) {
  if (!p.accept("referencing")) return;
  do {
    const bool is_new = p.expect_choice<bool>({{"old", false}, {"new", true}});
    const bool is_table = p.expect_choice<bool>({{"table", true}, {"row", false}});
    p.accept("as");
    trigger.transitions.push_back({is_new, is_table, name(p)});
  } while (p.at_any("old new"));
}

std::string trigger_argument(Parser& p) {
  if (p.token().is_number()) return signed_number(p);
  return p.token().is_string() ? string_constant(p) : label(p);
}

void trigger_action(Parser& p, ast::CreateTrigger& trigger) {
  if (p.accept("when")) trigger.when = parenthesized(p, expression);
  p.expect("execute");
  p.expect_any("function procedure");
  trigger.function = function_name(p);
  p.expect("(");
  // PostgreSQL lets the list start with a comma.
  if (p.accept(",") || !p.at(")")) trigger.arguments = list_of(p, trigger_argument);
  p.expect(")");
}

ast::TriggerName trigger_name(Parser& p, ast::QualifiedName (*relation)(Parser&)) {
  std::string trigger = name(p);
  p.expect("on");
  return {std::move(trigger), relation(p)};
}

}  // namespace

ast::CreateTrigger create_trigger(Parser& p, bool or_replace) {
  using Timing = ast::CreateTrigger::Timing;
  ast::CreateTrigger trigger{.trigger = {.name = name(p)}, .or_replace = or_replace};
  trigger.timing = p.expect_choice<Timing>({
      {"before", Timing::kBefore},
      {"after", Timing::kAfter},
      {"instead of", Timing::kInsteadOf},
  });
  trigger_events_and_table(p, trigger);
  referencing_clause(p, trigger);
  if (p.accept("for")) {
    p.accept("each");
    trigger.is_for_each_row = p.expect_choice<bool>({{"row", true}, {"statement", false}});
  }
  trigger_action(p, trigger);
  return trigger;
}

ast::CreateTrigger create_constraint_trigger(Parser& p, bool or_replace) {
  ast::CreateTrigger trigger{
      .trigger = {.name = name(p)}, .is_for_each_row = true, .is_constraint = true};
  p.expect("after");
  trigger_events_and_table(p, trigger);
  if (p.accept("from")) trigger.referenced_table = relation_name(p);
  trigger_attributes(p, trigger);
  p.expect("for each row");
  trigger_action(p, trigger);
  if (or_replace) throw unsupported("CREATE OR REPLACE CONSTRAINT TRIGGER");
  return trigger;
}

ast::RenameTrigger alter_trigger(Parser& p) {
  ast::TriggerName trigger = trigger_name(p, relation_name);
  if (accept_extension_dependency(p)) return {};
  p.expect("rename to");
  return {std::move(trigger), name(p)};
}

ast::DropTrigger drop_trigger(Parser& p) {
  const bool if_exists = p.accept("if exists");
  return {trigger_name(p, object_name), if_exists, cascade_clause(p)};
}

ast::CommentOnTrigger comment_on_trigger(Parser& p) {
  ast::TriggerName trigger = trigger_name(p, object_name);
  p.expect("is");
  return {std::move(trigger), p.accept("null") ? "" : string_constant(p)};
}

std::optional<ast::alter::SwitchTriggers> optional_trigger_switch(Parser& p) {
  using Firing = ast::alter::SwitchTriggers::Firing;
  using Which = ast::alter::SwitchTriggers::Which;
  const std::optional<Firing> firing = p.accept_choice<Firing>({
      {"disable trigger", Firing::kDisabled},
      {"enable always trigger", Firing::kAlways},
      {"enable replica trigger", Firing::kReplica},
      {"enable trigger", Firing::kOrigin},
  });
  if (!firing) return std::nullopt;
  if (firing == Firing::kOrigin || firing == Firing::kDisabled) {
    const auto which = p.accept_choice<Which>({{"all", Which::kAll}, {"user", Which::kUser}});
    if (which) return {{*firing, *which}};
  }
  return {{*firing, Which::kNamed, name(p)}};
}

}  // namespace sw::grammar
