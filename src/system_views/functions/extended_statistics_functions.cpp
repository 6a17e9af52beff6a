#include <fmt/format.h>

#include "catalog/entries/extended_statistics_entry.h"
#include "system_views/definitions.h"
#include "system_views/functions/functions.h"
#include "types/array.h"
#include "types/quoting.h"

namespace sw {
namespace {

// Each as it can stand in the statement.
std::vector<std::string> statistics_expressions(const ExtendedStatisticsEntry& entry,
                                                const Relation& table, CatalogSession& session) {
  const DefinitionWriter writer(session, /*pretty=*/true);
  std::vector<std::string> texts;
  for (const ExprPtr& expression : entry.expressions) {
    const auto* call = expression->as<CallNode>();
    const bool is_call = call != nullptr && call->syntax == CallNode::Syntax::kFunction &&
                         call->function->spell == nullptr;
    const std::string text = writer.expression(*expression, table);
    texts.push_back(is_call ? text : "(" + text + ")");
  }
  return texts;
}

Value statistics_keys(const Call& call, const ExtendedStatisticsEntry& entry,
                      const Relation& table) {
  std::vector<std::string> keys;
  for (const ColumnNo column : entry.columns) {
    keys.push_back(quote_identifier(table.columns[column].name));
  }
  for (std::string& text : statistics_expressions(entry, table, catalog_of(call))) {
    keys.push_back(std::move(text));
  }
  return call.copy(fmt::to_string(fmt::join(keys, ", ")));
}

Value statistics_definition(const Call& call, const ExtendedStatisticsEntry& entry,
                            const Relation& table) {
  std::vector<std::string_view> kinds;
  for (const auto& [name, letter] : ExtendedStatisticsEntry::kKinds) {
    if (entry.kinds.find(letter) != std::string::npos) kinds.push_back(name);
  }
  const bool are_usual =
      kinds.empty() || kinds.size() == std::size(ExtendedStatisticsEntry::kKinds);
  CatalogSession& session = catalog_of(call);
  const std::string name = qualified_name_of(*session.snapshot(), entry);
  return call.copy(fmt::format("CREATE STATISTICS {}{} ON {} FROM {}", name,
                               are_usual ? "" : fmt::format(" ({})", fmt::join(kinds, ", ")),
                               statistics_keys(call, entry, table).as_bytes(),
                               visible_name_of(session, table)));
}

Value statistics_expression_array(const Call& call, const ExtendedStatisticsEntry& entry,
                                  const Relation& table) {
  std::vector<Value> texts;
  for (const std::string& text : statistics_expressions(entry, table, catalog_of(call))) {
    texts.push_back(call.copy(text));
  }
  return texts.empty() ? Value() : make_array(texts, call.arena());
}

Value statistics_is_visible(const Call& call, const ExtendedStatisticsEntry& entry,
                            const Relation& /*table*/) {
  return Value::from_bool(catalog_of(call).is_visible(entry));
}

template <auto kDescribe>
Value describe_statistics(const Call& call) {
  const ExtendedStatisticsPtr entry = object_argument<ExtendedStatisticsEntry>(call);
  if (entry == nullptr) return {};
  const RelationPtr table = catalog_of(call).snapshot()->find<Relation>(entry->table);
  return kDescribe(call, *entry, *table);
}

}  // namespace

void register_extended_statistics_functions(FunctionRegistry& registry) {
  const auto add = [&](std::string_view signature, ScalarFunction function) {
    registry.add(signature, function).stable();
  };
  add("pg_get_statisticsobjdef(oid) -> text", describe_statistics<statistics_definition>);
  add("pg_get_statisticsobjdef_columns(oid) -> text", describe_statistics<statistics_keys>);
  add("pg_get_statisticsobjdef_expressions(oid) -> text[]",
      describe_statistics<statistics_expression_array>);
  add("pg_statistics_obj_is_visible(oid) -> bool", describe_statistics<statistics_is_visible>);
}

}  // namespace sw
