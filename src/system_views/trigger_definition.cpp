// Spelling a trigger as the SQL that would create it.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "expr/deparse.h"
#include "system_views/catalog_names.h"
#include "system_views/definitions.h"
#include "types/quoting.h"

namespace sw {
namespace {

// "INSERT OR UPDATE OF a, b".
std::string trigger_events(const TriggerEntry& trigger, const Relation& relation) {
  using enum TriggerCall::Operation;
  std::vector<std::string> events;
  for (const TriggerOperation operation : {kInsert, kDelete, kUpdate, kTruncate}) {
    if (!trigger.fires_on(operation)) continue;
    std::string& event = events.emplace_back(to_string(operation));
    if (operation != kUpdate) continue;
    std::string_view separator = " OF ";
    for (const ColumnNo column : trigger.columns) {
      event += std::exchange(separator, ", ");
      event += quote_identifier(relation.columns[column].name);
    }
  }
  return fmt::format("{}", fmt::join(events, " OR "));
}

std::string referencing_text(const TriggerEntry& trigger) {
  std::string text;
  if (!trigger.old_table.empty()) text += " OLD TABLE AS " + quote_identifier(trigger.old_table);
  if (!trigger.new_table.empty()) text += " NEW TABLE AS " + quote_identifier(trigger.new_table);
  return text.empty() ? text : " REFERENCING" + text;
}

}  // namespace

std::string DefinitionWriter::trigger_condition(const TriggerEntry& trigger) const {
  const RelationPtr relation = catalog_->find<Relation>(trigger.parent);
  const auto column_name = [&](ColumnId id) {
    const auto [is_new, number] = TriggerColumn::from_id(id);
    return (is_new ? "new." : "old.") +
           (number ? quote_identifier(relation->columns[*number].name) : "*");
  };
  const CatalogNames names(session_);
  return deparse(*trigger.condition,
                 {.column_name = column_name, .format = format_with(names), .pretty = pretty_});
}

std::string DefinitionWriter::trigger_action(const TriggerEntry& trigger) const {
  std::string name = std::to_string(trigger.function);
  if (const Function* function = session_.find_routine(trigger.function)) {
    name = quote_identifier(function->name);
    if (!session_.is_visible(*function)) {
      name = quote_identifier(catalog_->find(function->schema)->name) + "." + name;
    }
  }
  std::vector<std::string> arguments;
  for (const std::string& argument : trigger.arguments) {
    arguments.push_back("'" + absl::StrReplaceAll(argument, {{"'", "''"}}) + "'");
  }
  return fmt::format("EXECUTE FUNCTION {}({})", name, fmt::join(arguments, ", "));
}

std::string DefinitionWriter::trigger(const TriggerEntry& trigger) const {
  const RelationPtr relation = catalog_->find<Relation>(trigger.parent);
  std::string text = fmt::format(
      "CREATE {}TRIGGER {} {} {} ON {}", trigger.is_constraint() ? "CONSTRAINT " : "",
      quote_identifier(trigger.name), to_string(trigger.timing), trigger_events(trigger, *relation),
      pretty_ ? visible_name_of(session_, *relation) : qualified_name_of(*catalog_, *relation));
  if (const RelationPtr referenced = catalog_->find<Relation>(trigger.referenced_table)) {
    text += " FROM " + visible_name_of(session_, *referenced);
  }
  if (trigger.is_constraint()) {
    text += fmt::format(" {}DEFERRABLE INITIALLY {}", trigger.is_deferrable ? "" : "NOT ",
                        trigger.is_initially_deferred ? "DEFERRED" : "IMMEDIATE");
  }
  text += referencing_text(trigger);
  text += trigger.is_for_each_row ? " FOR EACH ROW " : " FOR EACH STATEMENT ";
  if (trigger.condition != nullptr) text += fmt::format("WHEN ({}) ", trigger_condition(trigger));
  return text + trigger_action(trigger);
}

}  // namespace sw
