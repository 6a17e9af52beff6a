#include "catalog/view_updatability.h"

#include <algorithm>
#include <array>

#include "base/stack_depth.h"
#include "catalog/triggers.h"
#include "heap/row_layout.h"

namespace sw {
namespace {

// In the order of ViewWriting::Obstacle.
constexpr std::array<std::string_view, 11> kWritingObstacles{
    "",
    "Views containing DISTINCT are not automatically updatable.",
    "Views containing GROUP BY are not automatically updatable.",
    "Views containing HAVING are not automatically updatable.",
    "Views containing UNION, INTERSECT, or EXCEPT are not automatically updatable.",
    "Views containing WITH are not automatically updatable.",
    "Views containing LIMIT or OFFSET are not automatically updatable.",
    "Views that return aggregate functions are not automatically updatable.",
    "Views that return window functions are not automatically updatable.",
    "Views that return set-returning functions are not automatically updatable.",
    "Views that do not select from a single table or view are not automatically updatable.",
};

// Writes that assign count only if one of `wanted` can be written.
Privileges writes_reaching_table(const Relation& relation, const CatalogSnapshot& catalog,
                                 const ColumnSet& wanted, bool counts_triggers) {
  check_stack_depth();
  if (relation.shown_kind() == ObjectKind::kTable) {
    return privilege::kDelete | (wanted.any() ? privilege::kInsert | privilege::kUpdate : 0);
  }
  const auto* view = relation.as<ViewEntry>();
  const Privileges own = counts_triggers ? writes_by_trigger(catalog, relation.oid) : 0;
  if (view == nullptr || !obstacle_to_writing(*view, /*assigns=*/false).empty()) return own;
  const ViewWriting& writing = view->query.writing;
  ColumnSet beneath;
  for (std::size_t i = 0; i < writing.outputs.size(); ++i) {
    const auto [origin, column] = writing.outputs[i];
    if (wanted[i] && origin == ViewWriting::Origin::kColumn) beneath.set(column);
  }
  return own | writes_reaching_table(*catalog.find<Relation>(writing.source), catalog, beneath,
                                     counts_triggers);
}

}  // namespace

std::string_view obstacle_to_writing(const ViewEntry& view, bool assigns) {
  const ViewWriting& writing = view.query.writing;
  if (writing.obstacle == ViewWriting::Obstacle::kNone && assigns &&
      std::ranges::count(writing.outputs, ViewWriting::Origin::kColumn,
                         &ViewWriting::Output::origin) == 0) {
    return "Views that have no updatable columns are not automatically updatable.";
  }
  return kWritingObstacles.at(static_cast<std::size_t>(writing.obstacle));
}

Privileges possible_writes(const Relation& relation, const CatalogSnapshot& catalog,
                           std::optional<ColumnNo> column, bool counts_triggers) {
  return writes_reaching_table(
      relation, catalog, column ? ColumnSet().set(*column) : ColumnSet().set(), counts_triggers);
}

}  // namespace sw
