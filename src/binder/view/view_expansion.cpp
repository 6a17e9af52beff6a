#include "binder/view/view_expansion.h"

#include <algorithm>
#include <charconv>

#include "base/scope_exit.h"
#include "catalog/catalog_session.h"
#include "parser/parser.h"

namespace sw {

QueryDraft expand_view(const ViewEntry& view, std::optional<RowLock> lock,
                       StatementState& statement) {
  if (view.former) {
    throw SqlError(SqlState::kObjectNotInPrerequisiteState,
                   fmt::format("view \"{}\" did not survive an upgrade", view.name))
        .detail("Its query was no longer valid. pg_get_viewdef() gives it as it was written.")
        .hint("Define it again, with CREATE OR REPLACE VIEW.");
  }
  const auto is_same = [&](const ViewEntry* open) { return open->oid == view.oid; };
  if (std::ranges::any_of(statement.open_views, is_same)) {
    throw SqlError(
        SqlState::kInvalidObjectDefinition,
        fmt::format("infinite recursion detected in rules for relation \"{}\"", view.name));
  }
  const ast::StatementPtr outline = parse_view_query(view.query.outline);

  const Override unrecorded(statement.resolutions, nullptr);
  statement.open_views.push_back(&view);
  const bool was_foreign = statement.literals.set_in_foreign_text(true);
  const ScopeExit close_view([&] {
    statement.literals.set_in_foreign_text(was_foreign);
    statement.open_views.pop_back();
  });
  QueryDraft draft =
      draft_query(*outline->as<ast::Select>(), statement, nullptr, {.inherited_lock = lock});
  finish_query(draft, statement);
  for (QueryDraft::Output& output : draft.outputs) output.source = nullptr;
  return draft;
}

bool is_security_barrier(const ViewEntry& view, CatalogSession& catalog) {
  if (view.is_security_barrier) return true;
  if (catalog.is_superuser()) return false;
  return std::ranges::any_of(view.query.ranges, [&](const ViewRange& range) {
    const ObjectPtr source = catalog.snapshot()->find(range.relation);
    return source != nullptr &&
           (catalog.authority().privileges_on(*source) & privilege::kSelect) == 0;
  });
}

const FormerViewText::Name* find_former_name(const std::vector<FormerViewText::Name>& names,
                                             const ast::QualifiedName& written) {
  const auto found = std::ranges::find_if(names, [&](const FormerViewText::Name& name) {
    return name.schema == written.schema && name.name == written.name;
  });
  return found == names.end() ? nullptr : &*found;
}

ast::StatementPtr parse_view_query(std::string_view text) {
  const std::vector<ast::StatementPtr> parsed = parse(text);
  if (parsed.size() != 1 || parsed.front()->as<ast::Select>() == nullptr) {
    throw corrupted("a view has no query");
  }
  return parsed.front();
}

std::optional<std::size_t> outline_position(std::string_view name) {
  std::size_t position = 0;
  const char* end = name.data() + name.size();
  if (name.empty() || std::from_chars(name.data(), end, position).ptr != end) return std::nullopt;
  return position;
}

std::string present_field_name(const ViewQuery& query, const ast::FieldSelection& field,
                               const CatalogSnapshot& catalog) {
  const ViewField& stored = query.fields.at(outline_position(field.name).value());
  const RelationPtr relation = catalog.find<Relation>(stored.relation);
  return relation == nullptr ? stored.name : relation->columns[stored.column].name;
}

}  // namespace sw
