// pg_trigger, and the views of triggers in information_schema.
#include <map>

#include "catalog/triggers.h"
#include "system_views/catalog_numbers.h"
#include "system_views/definitions.h"
#include "system_views/relations/relations.h"

namespace sw {
namespace {

// pg_trigger.tgtype
int trigger_type_bits(const TriggerEntry& trigger) {
  constexpr int kTimingBits[] = {2, 0, 64};
  constexpr int kOperationBits[] = {4, 16, 8, 32};
  int bits = kTimingBits[static_cast<int>(trigger.timing)] + (trigger.is_for_each_row ? 1 : 0);
  for (const TriggerOperation operation : trigger.operations) {
    bits += kOperationBits[static_cast<int>(operation)];
  }
  return bits;
}

void produce_triggers(SystemRows& rows) {
  for (const TriggerPtr& trigger : rows.all<TriggerEntry>()) {
    std::vector<std::int64_t> columns;
    for (const ColumnNo column : trigger->columns) columns.push_back(column + 1);
    std::string arguments;
    for (const std::string& argument : trigger->arguments) arguments += argument + '\0';
    const NodeTree condition{NodeTree::Part::kTriggerCondition, trigger->parent, trigger->oid};
    rows.add({{"oid", trigger->oid},
              {"tgrelid", trigger->parent},
              {"tgname", trigger->name},
              {"tgfoid", trigger->function},
              {"tgtype", trigger_type_bits(*trigger)},
              {"tgenabled", static_cast<char>(trigger->firing)},
              {"tgconstrrelid", trigger->referenced_table},
              {"tgconstraint", trigger->constraint_oid},
              {"tgdeferrable", trigger->is_deferrable},
              {"tginitdeferred", trigger->is_initially_deferred},
              {"tgnargs", trigger->arguments.size()},
              {"tgattr", rows.integers(columns, 0)},
              {"tgargs", arguments},
              {"tgqual", only_if(trigger->condition != nullptr, condition.text())},
              {"tgoldtable", only_if(!trigger->old_table.empty(), trigger->old_table)},
              {"tgnewtable", only_if(!trigger->new_table.empty(), trigger->new_table)}});
  }
}

// To be able to read a relation is not enough.
std::vector<RelationPtr> relations_showing_triggers(const SystemRows& rows) {
  std::vector<RelationPtr> relations = rows.all<Relation>();
  std::erase_if(relations, [&](const RelationPtr& relation) {
    return !rows.session().may_access(*relation) ||
           !(rows.session().authority().owns(*relation) ||
             rows.may(kTablePrivileges & ~privilege::kSelect, *relation));
  });
  return relations;
}

void add_standard_triggers(SystemRows& rows, const DefinitionWriter& writer,
                           const Relation& relation) {
  const std::string& database = rows.session().database_name();
  const bool is_owner = rows.session().authority().owns(relation);
  // Of those that fire at the same moment.
  std::map<std::tuple<TriggerOperation, TriggerTiming, bool>, int> counts;
  for (const TriggerPtr& trigger : triggers_of(rows.catalog(), relation.oid)) {
    const std::string& schema = rows.catalog().schema_name_of(relation);
    std::optional<std::string> condition;
    if (is_owner && trigger->condition != nullptr) condition = writer.trigger_condition(*trigger);
    for (const TriggerOperation operation : trigger->operations) {
      if (operation == TriggerOperation::kTruncate) continue;
      const int order = ++counts[{operation, trigger->timing, trigger->is_for_each_row}];
      rows.add(
          {{"trigger_catalog", database},
           {"trigger_schema", schema},
           {"trigger_name", trigger->name},
           {"event_manipulation", to_string(operation)},
           {"event_object_catalog", database},
           {"event_object_schema", schema},
           {"event_object_table", relation.name},
           {"action_order", order},
           {"action_condition", condition},
           {"action_statement", writer.trigger_action(*trigger)},
           {"action_orientation", trigger->is_for_each_row ? "ROW" : "STATEMENT"},
           {"action_timing", to_string(trigger->timing)},
           {"action_reference_old_table", only_if(!trigger->old_table.empty(), trigger->old_table)},
           {"action_reference_new_table",
            only_if(!trigger->new_table.empty(), trigger->new_table)}});
    }
  }
}

void produce_standard_triggers(SystemRows& rows) {
  const DefinitionWriter writer(rows.session(), false);
  for (const RelationPtr& relation : relations_showing_triggers(rows)) {
    add_standard_triggers(rows, writer, *relation);
  }
}

void produce_triggered_columns(SystemRows& rows) {
  const std::string& database = rows.session().database_name();
  for (const RelationPtr& relation : relations_showing_triggers(rows)) {
    const std::string& schema = rows.catalog().schema_name_of(*relation);
    for (const TriggerPtr& trigger : triggers_of(rows.catalog(), relation->oid)) {
      for (const ColumnNo column : trigger->columns) {
        rows.add({{"trigger_catalog", database},
                  {"trigger_schema", schema},
                  {"trigger_name", trigger->name},
                  {"event_object_catalog", database},
                  {"event_object_schema", schema},
                  {"event_object_table", relation->name},
                  {"event_object_column", relation->columns[column].name}});
      }
    }
  }
}

}  // namespace

std::vector<SystemRelation> trigger_catalogs() {
  return {
      {static_cast<Oid>(NameSpace::kTriggers), "pg_trigger",
       "oid oid, tgrelid oid, tgparentid oid = 0, tgname name, tgfoid oid, tgtype int2, "
       "tgenabled char, tgisinternal bool = f, tgconstrrelid oid, tgconstrindid oid = 0, "
       "tgconstraint oid, tgdeferrable bool, tginitdeferred bool, tgnargs int2, tgattr int2vector, "
       "tgargs bytea, tgqual pg_node_tree, tgoldtable name, tgnewtable name",
       produce_triggers},
      {kNoOid, "triggers",
       "trigger_catalog name, trigger_schema name, trigger_name name, event_manipulation varchar, "
       "event_object_catalog name, event_object_schema name, event_object_table name, "
       "action_order int4, action_condition varchar, action_statement varchar, "
       "action_orientation varchar, action_timing varchar, action_reference_old_table name, "
       "action_reference_new_table name, action_reference_old_row name, "
       "action_reference_new_row name, created timestamptz",
       produce_standard_triggers, kInformationSchemaOid},
      {kNoOid, "triggered_update_columns",
       "trigger_catalog name, trigger_schema name, trigger_name name, event_object_catalog name, "
       "event_object_schema name, event_object_table name, event_object_column name",
       produce_triggered_columns, kInformationSchemaOid},
  };
}

}  // namespace sw
