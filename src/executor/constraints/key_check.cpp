#include "executor/constraints/key_check.h"

#include <fmt/format.h>

#include "catalog/catalog_session.h"
#include "executor/constraints/key_finder.h"

namespace sw {

namespace {

// "Key (a, b)=(1, 2)".
std::string describe_key(const KeyLink& link, const TableEntry& table,
                         const std::vector<ColumnNo>& columns, Row key,
                         const ExecutionContext& context) {
  std::vector<std::string> names;
  std::vector<std::string> values;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    names.push_back(table.columns[columns[i]].name);
    values.push_back(to_text(*link.types[i], key[i], context.eval.format));
  }
  return fmt::format("Key ({})=({})", fmt::join(names, ", "), fmt::join(values, ", "));
}

SqlError foreign_key_error(const KeyLink& link, std::string message,
                           const ExecutionContext& context) {
  return SqlError(SqlState::kForeignKeyViolation, std::move(message))
      .table(context.catalog.snapshot()->schema_name_of(*link.child), link.child->name)
      .constraint(link.key.name);
}

SqlError missing_parent_error(const KeyLink& link, Row key, const ExecutionContext& context) {
  return orphan_error(link, context)
      .detail(fmt::format(R"({} is not present in table "{}".)",
                          describe_key(link, *link.child, link.key.columns, key, context),
                          link.parent->name));
}

SqlError still_referenced_error(const KeyLink& link, Row key, const ExecutionContext& context) {
  std::string message = fmt::format(
      R"(update or delete on table "{}" violates foreign key constraint "{}" on table "{}")",
      link.parent->name, link.key.name, link.child->name);
  const std::string described =
      describe_key(link, *link.parent, link.key.referenced_columns, key, context);
  return foreign_key_error(link, std::move(message), context)
      .detail(
          fmt::format(R"({} is still referenced from table "{}".)", described, link.child->name));
}

}  // namespace

SqlError orphan_error(const KeyLink& link, const ExecutionContext& context) {
  return foreign_key_error(
      link,
      fmt::format(R"(insert or update on table "{}" violates foreign key constraint "{}")",
                  link.child->name, link.key.name),
      context);
}

void KeyCheck::run(const ExecutionContext& context) const {
  const KeyLinkPtr current = link->lock(context.catalog, LockMode::kRowShare);
  if (current == nullptr) return;

  Transaction& txn = context.snapshot.transaction();
  const Snapshot own_view(txn);
  const Snapshot latest(txn, Snapshot::Age::kLatest);
  KeyFinder parents(*current, KeyFinder::Side::kParent, own_view, context);
  // Most checks find their parent, and never need this.
  std::optional<KeyFinder> children;
  keys.for_each(current->types.size(), [&](Row key) {
    if (cause != Cause::kParentRestricted && parents.lock_any(key)) return;
    if (!children) children.emplace(*current, KeyFinder::Side::kChild, latest, context);
    if (!children->lock_any(key)) return;
    throw cause == Cause::kChildAdded ? missing_parent_error(*current, key, context)
                                      : still_referenced_error(*current, key, context);
  });
}

}  // namespace sw
