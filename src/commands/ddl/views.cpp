// CREATE [OR REPLACE] VIEW, and ALTER VIEW.
#include "commands/ddl/views.h"

#include <algorithm>
#include <set>

#include "catalog/view_updatability.h"
#include "commands/ddl/columns.h"
#include "commands/ddl/naming.h"
#include "commands/ddl/row_type_users.h"
#include "commands/ddl/storage_options.h"
#include "commands/statements.h"
#include "rewrite/view_capture.h"

namespace sw {
namespace {

void check_check_option(const ViewEntry& view) {
  const std::string_view obstacle = obstacle_to_writing(view, /*assigns=*/true);
  if (view.check_option == ViewEntry::CheckOption::kNone || obstacle.empty()) return;
  throw SqlError(SqlState::kFeatureNotSupported,
                 "WITH CHECK OPTION is supported only on automatically updatable views")
      .hint(std::string(obstacle));
}

ViewEntry define_view(const ast::CreateView& statement, Command& command) {
  ViewEntry view;
  CapturedQuery captured = capture_view_query(*statement.query, command.binding());
  const std::vector<ResultColumn>& results = captured.columns;
  view.query = std::move(captured.query);
  apply_options(view, statement.options);
  check_check_option(view);
  if (statement.columns.size() > results.size()) {
    throw SqlError(SqlState::kSyntaxError, "CREATE VIEW specifies more column names than columns");
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::string& name = i < statement.columns.size() ? statement.columns[i] : results[i].name;
    check_room_for_column(view, name);
    check_column_type(name, results[i].type);
    view.columns.push_back({.name = name, .type = results[i].type});
  }
  return view;
}

Lifespan lifespan_of_view(const ast::CreateView& statement, const ViewEntry& view,
                          Command& command) {
  const Lifespan written = lifespan_of(statement.persistence);
  if (written == Lifespan::kUnlogged) {
    throw SqlError(SqlState::kSyntaxError,
                   "views cannot be unlogged because they do not have storage");
  }
  const auto is_temporary = [&](const Dependency& edge) {
    RelationPtr source = command.get<Relation>(edge.referenced.object);
    if (!source) source = entry_cast<Relation>(command.latest()->holder_of(edge.referenced.object));
    return source != nullptr && source->lifespan == Lifespan::kTemporary;
  };
  if (written == Lifespan::kTemporary || std::ranges::none_of(view.dependencies(), is_temporary)) {
    return written;
  }
  command.notice(fmt::format("view \"{}\" will be a temporary view", statement.name.name));
  return Lifespan::kTemporary;
}

bool view_reads(Command& command, const ViewEntry& view, Oid target) {
  std::set<Oid> seen;
  for (std::vector pending{&view}; !pending.empty();) {
    const ViewEntry* reader = pending.back();
    pending.pop_back();
    for (const ViewRange& range : reader->query.ranges) {
      // Binding has locked them all, so the catalog keeps these versions.
      const ViewPtr inner = command.get<ViewEntry>(range.relation);
      if (inner != nullptr && seen.insert(inner->oid).second) pending.push_back(inner.get());
    }
  }
  return seen.contains(target);
}

// What reads the view relies on its columns, so they can only be added to.
void check_replacement(const ViewEntry& old_view, const ViewEntry& new_view) {
  if (new_view.columns.size() < old_view.columns.size()) {
    throw SqlError(SqlState::kInvalidTableDefinition, "cannot drop columns from view");
  }
  for (std::size_t i = 0; i < old_view.columns.size(); ++i) {
    const Column& before = old_view.columns[i];
    const Column& after = new_view.columns[i];
    if (before.name != after.name) {
      throw SqlError(SqlState::kInvalidTableDefinition,
                     fmt::format("cannot change name of view column \"{}\" to \"{}\"", before.name,
                                 after.name));
    }
    if (before.type != after.type) {
      throw SqlError(SqlState::kInvalidTableDefinition,
                     fmt::format("cannot change data type of view column \"{}\" from {} to {}",
                                 before.name, display_name(before.type), display_name(after.type)));
    }
  }
}

void replace_view(Command& command, const Relation& existing, const ViewEntry& view) {
  if (existing.kind != ObjectKind::kView) throw wrong_kind(existing, ObjectKind::kView);
  check_replacement(*existing.as<ViewEntry>(), view);
  if (view_reads(command, view, existing.oid)) {
    throw SqlError(SqlState::kInvalidObjectDefinition,
                   fmt::format("view \"{}\" would read itself", existing.name));
  }
  for (const Column& added : std::span(view.columns).subspan(existing.columns.size())) {
    check_new_attribute(command, existing, added.type);
  }
  command.update<ViewEntry>(existing.oid, [&](ViewEntry& entry) {
    entry.query = view.query;
    entry.former.reset();
    entry.with_options = view.with_options;
    entry.check_option = view.check_option;
    entry.is_security_barrier = view.is_security_barrier;
    entry.is_security_invoker = view.is_security_invoker;
    const auto kept = static_cast<std::ptrdiff_t>(entry.columns.size());
    entry.columns.insert(entry.columns.end(), view.columns.begin() + kept, view.columns.end());
  });
}

}  // namespace

void set_view_options(Command& command, Oid view, const ast::alter::SetOptions& action) {
  // These decide what statements through the view may do, so none may be under way.
  command.lock(view, LockMode::kAccessExclusive);
  command.update<ViewEntry>(view, [&](ViewEntry& entry) {
    apply_options(entry, action.options, action.reset);
    check_check_option(entry);
  });
}

void set_view_default(Command& command, const Relation& view,
                      const ast::alter::SetDefault& action) {
  const ColumnNo number = require_column(view, action.column);
  const ExprPtr value =
      action.value ? bind_default(command, view.columns[number], *action.value) : nullptr;
  command.update_relation(view.oid,
                          [&](Relation& entry) { entry.columns[number].default_value = value; });
}

std::string execute(const ast::CreateView& statement, Command& command) {
  ViewEntry view = define_view(statement, command);
  const Lifespan lifespan = lifespan_of_view(statement, view, command);
  if (statement.or_replace) {
    CatalogSession& catalog = command.catalog();
    const SchemaPtr schema =
        catalog.creation_schema(command.resolve(statement.name).schema, lifespan);
    const auto guard = [&](const Relation& found) { command.require_ownership(found); };
    if (const RelationPtr existing = command.find_relation({schema->name, statement.name.name},
                                                           LockMode::kAccessExclusive, guard)) {
      command.refuse_while_read(*existing, "CREATE OR REPLACE VIEW");
      replace_view(command, *existing, view);
      return "CREATE VIEW";
    }
  }
  place_relation(command, view, statement.name, lifespan, false);
  command.catalog().put(std::make_shared<ViewEntry>(std::move(view)));
  return "CREATE VIEW";
}

}  // namespace sw
