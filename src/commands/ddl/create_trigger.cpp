// CREATE [OR REPLACE] [CONSTRAINT] TRIGGER.
#include <algorithm>

#include "binder/trigger_condition.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/triggers.h"
#include "commands/statements.h"
#include "types/builtin_types.h"

namespace sw {
namespace {

SqlError invalid_trigger(std::string message) {
  return {SqlState::kInvalidObjectDefinition, std::move(message)};
}

SqlError impossible_trigger(std::string message) {
  return {SqlState::kFeatureNotSupported, std::move(message)};
}

SqlError trigger_unfit_for(const Relation& relation, std::string_view reason) {
  return SqlError(SqlState::kWrongObjectType,
                  fmt::format("\"{}\" is a {}", relation.name, to_string(relation.kind)))
      .detail(std::string(reason));
}

void check_relation_takes(const Relation& relation, const TriggerEntry& trigger) {
  const bool is_instead = trigger.timing == TriggerTiming::kInsteadOf;
  if (relation.shown_kind() == ObjectKind::kTable) {
    if (is_instead) throw trigger_unfit_for(relation, "Tables cannot have INSTEAD OF triggers.");
  } else if (relation.kind == ObjectKind::kView) {
    if (trigger.is_for_each_row && !is_instead) {
      throw trigger_unfit_for(relation, "Views cannot have row-level BEFORE or AFTER triggers.");
    }
    if (trigger.fires_on(TriggerOperation::kTruncate)) {
      throw trigger_unfit_for(relation, "Views cannot have TRUNCATE triggers.");
    }
  } else if (relation.kind == ObjectKind::kVirtualTable) {
    throw wrong_kind(relation, ObjectKind::kTable);
  } else {
    throw SqlError(SqlState::kWrongObjectType,
                   fmt::format("relation \"{}\" cannot have triggers", relation.name));
  }
}

void check_trigger_form(const ast::CreateTrigger& statement, const TriggerEntry& trigger) {
  if (trigger.is_for_each_row && trigger.fires_on(TriggerOperation::kTruncate)) {
    throw impossible_trigger("TRUNCATE FOR EACH ROW triggers are not supported");
  }
  if (trigger.timing != TriggerTiming::kInsteadOf) return;
  if (!trigger.is_for_each_row)
    throw impossible_trigger("INSTEAD OF triggers must be FOR EACH ROW");
  if (statement.when != nullptr) {
    throw impossible_trigger("INSTEAD OF triggers cannot have WHEN conditions");
  }
  if (!statement.columns.empty()) {
    throw impossible_trigger("INSTEAD OF triggers cannot have column lists");
  }
}

void check_may_have_transitions(const ast::CreateTrigger& statement, const Relation& relation,
                                const TriggerEntry& trigger) {
  if (relation.kind == ObjectKind::kView) {
    throw trigger_unfit_for(relation, "Triggers on views cannot have transition tables.");
  }
  if (trigger.timing != TriggerTiming::kAfter) {
    throw invalid_trigger("transition table name can only be specified for an AFTER trigger");
  }
  if (trigger.fires_on(TriggerOperation::kTruncate)) {
    throw impossible_trigger("TRUNCATE triggers with transition tables are not supported");
  }
  if (trigger.operations.size() > 1) {
    throw impossible_trigger(
        "transition tables cannot be specified for triggers with more than one event");
  }
  if (!statement.columns.empty()) {
    throw impossible_trigger(
        "transition tables cannot be specified for triggers with column lists");
  }
}

void name_transition_tables(const ast::CreateTrigger& statement, const Relation& relation,
                            TriggerEntry& trigger) {
  for (const auto& [is_new, is_table, name] : statement.transitions) {
    if (!is_table) {
      throw impossible_trigger("ROW variable naming in the REFERENCING clause is not supported")
          .hint("Use OLD TABLE or NEW TABLE for naming transition tables.");
    }
    check_may_have_transitions(statement, relation, trigger);
    if (trigger.fires_on(is_new ? TriggerOperation::kDelete : TriggerOperation::kInsert)) {
      throw invalid_trigger(is_new
                                ? "NEW TABLE can only be specified for an INSERT or UPDATE trigger"
                                : "OLD TABLE can only be specified for a DELETE or UPDATE trigger");
    }
    if (!std::exchange(is_new ? trigger.new_table : trigger.old_table, name).empty()) {
      throw invalid_trigger(
          fmt::format("{} TABLE cannot be specified multiple times", is_new ? "NEW" : "OLD"));
    }
  }
  if (!trigger.old_table.empty() && trigger.old_table == trigger.new_table) {
    throw invalid_trigger("OLD TABLE name and NEW TABLE name cannot be the same");
  }
}

void check_condition_may_read(const TriggerColumn& column, const Relation& relation,
                              const TriggerEntry& trigger) {
  if (!trigger.is_for_each_row) {
    throw invalid_trigger("statement trigger's WHEN condition cannot reference column values");
  }
  const auto lacks_row = column.is_new ? TriggerOperation::kDelete : TriggerOperation::kInsert;
  if (trigger.fires_on(lacks_row)) {
    throw invalid_trigger(fmt::format("{} trigger's WHEN condition cannot reference {} values",
                                      to_string(lacks_row), column.is_new ? "NEW" : "OLD"));
  }
  if (!column.is_new || trigger.timing != TriggerTiming::kBefore) return;
  for (const ColumnNo number : relation.live_columns()) {
    const Column& read = relation.columns[number];
    if (read.generated == nullptr || column.number.value_or(number) != number) continue;
    throw invalid_trigger("BEFORE trigger's WHEN condition cannot reference NEW generated columns")
        .detail(column.number
                    ? fmt::format("Column \"{}\" is a generated column.", read.name)
                    : "A whole-row reference is used and the table contains generated columns.");
  }
}

Oid require_trigger_function(Command& command, const ast::QualifiedName& name) {
  const RelationName resolved = command.resolve(name);
  if (!name.schema.empty() && command.catalog().find_schema(name.schema) == nullptr) {
    throw command.missing_relation(name);
  }
  const std::string spelled = name.schema.empty() ? name.name : name.schema + "." + name.name;
  for (const Function* function : command.catalog().find_routines(resolved.schema, resolved.name)) {
    if (!function->parameters.empty()) continue;
    if (function->result->oid() != type_oid::kTrigger) {
      throw invalid_trigger(fmt::format("function {} must return type trigger", spelled));
    }
    if (function->is_user_defined) {
      const CatalogSnapshot& catalog = *command.catalog().snapshot();
      command.catalog().require_any(*catalog.find(function->oid), privilege::kExecute);
    }
    return function->oid;
  }
  throw SqlError(SqlState::kUndefinedFunction,
                 fmt::format("function {}() does not exist", spelled));
}

void make_trigger_a_constraint(const ast::CreateTrigger& statement, const Relation& table,
                               TriggerEntry& trigger, Command& command) {
  require_free_constraint_name(command, *table.as<TableEntry>(), trigger.name);
  trigger.constraint_oid = command.allocate_oid();
  trigger.constraint_name = trigger.name;
  trigger.is_deferrable = statement.deferrable;
  trigger.is_initially_deferred = statement.initially_deferred;
  if (!statement.referenced_table) return;
  trigger.referenced_table =
      command
          .open_relation_for(privilege::kTrigger, *statement.referenced_table,
                             LockMode::kAccessShare)
          ->oid;
}

}  // namespace

SqlError duplicate_trigger(std::string_view name, const Relation& relation) {
  return {SqlState::kDuplicateObject,
          fmt::format("trigger \"{}\" for relation \"{}\" already exists", name, relation.name)};
}

std::string execute(const ast::CreateTrigger& statement, Command& command) {
  const RelationPtr relation = command.open_relation_for(
      privilege::kTrigger, statement.trigger.relation, kTriggerChangeLock);
  auto trigger = std::make_shared<TriggerEntry>();
  trigger->database = relation->database;
  trigger->parent = relation->oid;
  trigger->name = statement.trigger.name;
  trigger->arguments = statement.arguments;
  trigger->timing = static_cast<TriggerTiming>(statement.timing);
  trigger->is_for_each_row = statement.is_for_each_row;
  for (const ast::CreateTrigger::Operation operation : statement.operations) {
    trigger->operations.push_back(static_cast<TriggerOperation>(operation));
  }

  check_relation_takes(*relation, *trigger);
  check_trigger_form(statement, *trigger);
  name_transition_tables(statement, *relation, *trigger);
  if (statement.when != nullptr) {
    trigger->condition = bind_trigger_condition(*statement.when, relation, command.binding());
    for (const TriggerColumn& column : trigger->condition_columns()) {
      check_condition_may_read(column, *relation, *trigger);
    }
  }
  trigger->function = require_trigger_function(command, statement.function);
  if (!statement.columns.empty()) trigger->columns = require_columns(*relation, statement.columns);

  // The relation's lock stands for one on the name.
  const TriggerPtr replaced = find_trigger(*command.latest(), relation->oid, trigger->name);
  if (replaced == nullptr) {
    trigger->oid = command.allocate_oid();
  } else if (!statement.or_replace) {
    throw duplicate_trigger(trigger->name, *relation);
  } else if (replaced->is_constraint()) {
    throw SqlError(SqlState::kDuplicateObject,
                   fmt::format("trigger \"{}\" for relation \"{}\" is a constraint trigger",
                               trigger->name, relation->name));
  } else {
    trigger->oid = replaced->oid;
    trigger->comment = replaced->comment;
  }
  if (statement.is_constraint) make_trigger_a_constraint(statement, *relation, *trigger, command);
  command.catalog().put(std::move(trigger));
  return "CREATE TRIGGER";
}

}  // namespace sw
