#include "rewrite/view_expansion.h"

#include <algorithm>

#include "binder/rewriter.h"
#include "catalog/catalog_session.h"
#include "parser/parser.h"
#include "rewrite/view_writes.h"

namespace sw {
namespace {

QueryDraft bind_outline(const ViewEntry& view, std::optional<RowLock> lock,
                        StatementState& statement) {
  const OpenView open(view, statement);
  const ast::StatementPtr outline = parse_view_query(view.query.outline);
  QueryDraft draft =
      draft_query(*outline->as<ast::Select>(), statement, nullptr, {.inherited_lock = lock});
  finish_query(draft, statement);
  for (QueryDraft::Output& output : draft.outputs) output.source = nullptr;
  return draft;
}

bool may_read(const CatalogObject& relation, CatalogSession& catalog) {
  return (catalog.authority().privileges_on(relation) & privilege::kSelect) != 0 &&
         catalog.may_use(*catalog.snapshot()->find<SchemaEntry>(relation.parent));
}

class QueryRewriter final : public Rewriter {
 public:
  ExpandedView expand(const ViewEntry& view, std::optional<RowLock> lock,
                      StatementState& statement) const override {
    return {bind_outline(view, lock, statement),
            is_security_barrier(view, statement.context.catalog)};
  }

  std::shared_ptr<WrittenView> open_for_writing(const ViewPtr& view, Privileges write,
                                                StatementState& statement) const override {
    return open_written_view(view, write, statement);
  }
};

}  // namespace

OpenView::OpenView(const ViewEntry& view, StatementState& statement)
    : statement_(statement), unrecorded_(statement.resolutions, nullptr) {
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
  statement.open_views.push_back(&view);
  was_foreign_ = statement.literals.set_in_foreign_text(true);
}

OpenView::~OpenView() {
  statement_.literals.set_in_foreign_text(was_foreign_);
  statement_.open_views.pop_back();
}

bool is_security_barrier(const ViewEntry& view, CatalogSession& catalog) {
  if (view.is_security_barrier) return true;
  if (catalog.is_superuser()) return false;
  return std::ranges::any_of(view.query.ranges, [&](const ViewRange& range) {
    const ObjectPtr source = catalog.snapshot()->find(range.relation);
    return source != nullptr && !may_read(*source, catalog);
  });
}

const Rewriter& query_rewriter() {
  static const QueryRewriter rewriter;
  return rewriter;
}

ast::StatementPtr parse_view_query(std::string_view text) {
  const std::vector<ast::StatementPtr> parsed = parse(text);
  if (parsed.size() != 1 || parsed.front()->as<ast::Select>() == nullptr) {
    throw corrupted("a view has no query");
  }
  return parsed.front();
}

}  // namespace sw
