// What Sapwood has no need of and only keeps: some actions of ALTER TABLE, and extended statistics.
#include "parser/grammar/grammar.h"

namespace sw::grammar {

std::string name_or_default(Parser& p) { return p.accept("default") ? "default" : name(p); }

std::optional<ast::alter::Tune> optional_table_tuning(Parser& p) {
  using ast::alter::Tune;
  if (p.accept("cluster on")) return Tune{Tune::Cluster{name(p)}};
  if (p.accept("set without cluster")) return Tune{Tune::Cluster{}};
  if (!p.accept("replica identity")) return std::nullopt;
  const char letter = p.expect_choice<char>(
      {{"default", 'd'}, {"full", 'f'}, {"nothing", 'n'}, {"using index", 'i'}});
  return Tune{Tune::ReplicaIdentity{letter, letter == 'i' ? name(p) : ""}};
}

std::optional<ast::alter::Tune> optional_column_tuning(Parser& p, const std::string& column) {
  using ast::alter::Tune;
  if (p.accept("set storage")) return Tune{Tune::Storage{column, name_or_default(p)}};
  if (p.accept("set compression")) return Tune{Tune::Compression{column, name_or_default(p)}};
  const bool reset = p.accept("reset");
  if (!reset && !(p.at("set (") && p.accept("set"))) return std::nullopt;
  return Tune{Tune::ColumnOptions{column, storage_parameters(p), reset}};
}

ast::CreateStatistics create_statistics(Parser& p) {
  ast::CreateStatistics statistics{.if_not_exists = p.accept("if not exists")};
  if (statistics.if_not_exists || at_name(p)) statistics.name = object_name(p);
  statistics.kinds = optional_name_list(p);
  p.expect("on");
  statistics.keys = list_of(p, column_or_expression);
  p.expect("from");
  const ast::FromList from = list_of(p, from_item);
  if (const auto* table = std::get_if<ast::TableRef>(&from.front()->node);
      table != nullptr && from.size() == 1) {
    statistics.table = table->name;
  } else {
    p.refuse("CREATE STATISTICS on anything but a single relation");
  }
  return statistics;
}

ast::Statement alter_statistics(Parser& p) {
  const bool if_exists = p.accept("if exists");
  const ast::ObjectRef object{ast::ObjectKind::kStatistics, object_name(p)};
  if (!if_exists) {
    if (p.accept("owner to")) return {ast::AlterOwner{object, role_name(p)}};
    if (auto statement = optional_general_alteration(p, object)) return std::move(*statement);
  }
  p.expect("set statistics");
  return {ast::AlterStatistics{object.name, if_exists, statistics_target(p)}};
}

}  // namespace sw::grammar
